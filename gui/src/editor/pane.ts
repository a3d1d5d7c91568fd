// The editor with its toolbar, coloured and underlined as the analysis comes.

import "./editor.css";

import { openSearchPanel } from "@codemirror/search";

import { html } from "../dom";
import type { Analysis } from "../program/analysis";
import type { SharedText } from "../program/shared_text";
import { iconButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";
import { attempt } from "../widgets/notice";
import { setColours } from "./colours";
import { underlined } from "./diagnostics";
import type { Editor } from "./editor";

export const FORMAT_KEYS = "Mod+Shift+F";

function decorate(editor: Editor, analysis: Analysis): void {
  let shownReading: unknown, shownPreview: unknown;
  analysis.changed.listen(() => {
    const { reading, preview } = analysis;
    const { view } = editor;
    // Until the new text is read, the old decorations move with it.
    if (!reading || (reading === shownReading && preview === shownPreview)) return;
    const effects = reading !== shownReading && reading.answer ? setColours.of(reading.answer.colours) : [];
    [shownReading, shownPreview] = [reading, preview];
    view.dispatch({ effects }, underlined(view.state, analysis.diagnostics));
  });
}

export function editorPane(editor: Editor, analysis: Analysis, workspace: SharedText): HTMLElement {
  decorate(editor, analysis);

  const position = html("span", { class: "position muted" });
  const undo = iconButton(ICONS.undo, "Undo in the text", () => workspace.undo(), "Mod+Z");
  const redo = iconButton(ICONS.redo, "Redo in the text", () => workspace.redo(), "Mod+Shift+Z");
  const update = () => {
    const line = editor.view.state.doc.lineAt(editor.cursor);
    position.textContent = `${line.number}:${editor.cursor - line.from + 1}`;
    undo.disabled = !editor.canUndo;
    redo.disabled = !editor.canRedo;
  };
  editor.changed.listen(update);
  editor.cursorMoved.listen(update);
  update();

  const bar = html(
    "div",
    { class: "bar" },
    html("h2", {}, "Text"),
    html("span", { class: "spring" }),
    position,
    undo,
    redo,
    iconButton(ICONS.search, "Find and replace", () => openSearchPanel(editor.view), "Mod+F"),
    iconButton(ICONS.format, "Format", () => attempt(() => workspace.format()), FORMAT_KEYS),
  );
  return html("section", { class: "pane editor-pane", "aria-label": "Editor" }, bar, editor.view.dom);
}
