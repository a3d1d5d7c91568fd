import { html } from "../dom";
import { Dialog } from "../widgets/dialog";
import type { Command } from "../widgets/menu";
import { isMac, spelled } from "../widgets/shortcut";

export type KeyList = readonly (readonly [keys: string, what: string])[];

const EDITOR_KEYS: KeyList = [
  ["Ctrl+Space", "Offer what may come next"],
  ["Tab", "Take the offer; next field of a snippet"],
  ["Mod+I", "Explain the word"],
  ["F12", "Go to the definition"],
  ["F8", "Next problem"],
  ["Mod+F", "Find and replace"],
  ["Mod+/", "Comment or uncomment"],
  ["Mod+] [", "Indent more or less"],
  [isMac ? "Option+↑ ↓" : "Alt+↑ ↓", "Move the line"],
];

const DIAGRAM_KEYS: KeyList = [
  ["+ −", "Zoom"],
  ["W", "Fit the width"],
  ["0", "Fit the whole diagram"],
];

function section(title: string, keys: KeyList): HTMLElement {
  const rows = keys.map(([key, what]) =>
    html("div", {}, html("dt", {}, html("kbd", {}, spelled(key))), html("dd", {}, what)),
  );
  return html("section", {}, html("h3", {}, title), html("dl", {}, ...rows));
}

export function showHelp(commands: Command[], canvasKeys: KeyList): void {
  const everywhere: KeyList = [
    ...commands.flatMap(({ keys, label }) => (keys ? [[keys, label.replace("…", "")] as const] : [])),
    ["Mod+Z", "Undo"],
    ["Mod+Shift+Z", "Redo"],
  ];
  const sections = [
    section("Everywhere", everywhere),
    section("In the text", EDITOR_KEYS),
    section("In the diagram", DIAGRAM_KEYS),
    section("On the canvas", canvasKeys),
  ];
  void new Dialog("Keyboard", "help").show([
    html("div", { class: "key-lists", tabindex: -1, autofocus: true }, ...sections),
  ]);
}
