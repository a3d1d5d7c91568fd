// Puts the page together.

import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/widgets.css";
import "./styles/page.css";
import "./styles/print.css";

import { takeToken } from "./api/client";
import { canvasKeys, mountCanvas } from "./canvas";
import { html } from "./dom";
import { Editor } from "./editor/editor";
import { editorPane, FORMAT_KEYS } from "./editor/pane";
import { downloadSource, exportCommands, printSheet } from "./files/exports";
import { Files } from "./files/files";
import { OpenFile } from "./files/open_file";
import { connectionBanner, onSession } from "./page/connection";
import { fileLabel } from "./page/file_label";
import { header } from "./page/header";
import { showHelp } from "./page/help";
import { bindKeys, commitField } from "./page/keys";
import { Layout } from "./page/layout";
import { taskCount } from "./page/task_count";
import { followTheme } from "./page/theme";
import { Preview } from "./preview/preview";
import { Analysis } from "./program/analysis";
import { Settings } from "./program/settings";
import { SharedText } from "./program/shared_text";
import { RUN_KEYS, Runner, STOP_KEYS } from "./run/runner";
import type { Command } from "./widgets/menu";
import { attempt, notices } from "./widgets/notice";

takeToken();
const themes = followTheme();

const settings = new Settings();
const editor = new Editor();
const analysis = new Analysis(editor, settings);
const workspace = new SharedText(editor, analysis);
const whenEdited = () => {
  commitField();
  return workspace.whenEdited();
};
const file = new OpenFile(editor, settings);
const files = new Files(file, whenEdited);
const runner = new Runner(analysis, whenEdited);
const preview = new Preview(editor, analysis, settings, () => files.openExample());
const layout = new Layout({
  editor: editorPane(editor, analysis, workspace),
  preview: preview.element,
  previewTools: preview.tools,
  results: runner.element,
});
editor.wanted.listen(() => layout.show("Text"));
runner.started.listen(() => layout.show("Results"));

const examples: Command = { label: "Examples…", keys: "Mod+E", run: () => files.openExample() };
const help: Command = { label: "Keyboard help", keys: "F1", run: () => showHelp(commands, canvasKeys) };
const fileMenu: Command[][] = [
  [{ label: "New", run: () => files.startNew() }, { label: "Open…", keys: "Mod+O", run: () => files.open() }, examples],
  [
    { label: "Save", keys: "Mod+S", run: () => files.save() },
    { label: "Save as…", keys: "Mod+Shift+S", run: () => files.saveAs() },
  ],
  [{ label: "Print…", keys: "Mod+P", run: () => print() }],
];
const commands: Command[] = [
  ...fileMenu.flat(),
  { label: "Run", keys: RUN_KEYS, run: () => runner.start() },
  { label: "Stop the run", keys: STOP_KEYS, run: () => runner.stop() },
  { label: "Format", keys: FORMAT_KEYS, run: () => attempt(() => workspace.format()) },
  { label: "Next pane", keys: "F6", run: () => layout.focusPane(1) },
  { label: "Previous pane", keys: "Shift+F6", run: () => layout.focusPane(-1) },
  help,
];
bindKeys(commands, workspace);

document.body.prepend(
  // First, since its picture has the same ids as the preview's, and a hidden marker is not drawn.
  printSheet(file, analysis),
  html(
    "div",
    { class: "studio" },
    header({
      fileMenu,
      exportMenu: exportCommands(file, analysis, settings),
      themes,
      examples,
      help,
      fileLabel: fileLabel(file, files),
      taskCount: taskCount(settings.tasks),
      runControls: runner.controls,
    }),
    connectionBanner(() => downloadSource(file)),
    files.banner.element,
    layout.viewTabs,
    layout.element,
    notices,
  ),
);

mountCanvas(layout.stage, layout.panel, workspace);
file.recover();
addEventListener("focus", () => files.lookAtDisk());

let hasBegun = false;
onSession((session) => {
  preview.offerMachines(session.machines);
  runner.offerBackends(session.backends);
  hasBegun = true;
  void files.begin(session);
});

// For tests and benchmarks, which need to know when the page has caught up, and to see lines that are not drawn.
const markIfSettled = () => {
  const isBusy = workspace.pending.value + files.pending.value > 0;
  document.body.toggleAttribute("data-settled", hasBegun && !isBusy && analysis.isComplete);
};
for (const signal of [analysis.changed, workspace.pending.changed, files.pending.changed]) signal.listen(markIfSettled);
Object.assign(window, { parlanceStudio: { text: () => editor.text } });
