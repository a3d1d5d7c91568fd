// What a word means, and where a name is declared.

import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

import { ask } from "../api/client";
import { html } from "../dom";
import { attempt, notify } from "../widgets/notice";
import { hasModifier } from "../widgets/shortcut";
import { setMarks } from "./marks";

async function meaningAt(view: EditorView, at: number, side: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const question = { text: doc.toString(), at: side < 0 ? Math.max(0, at - 1) : at };
  const hover = (await ask("hover", question).catch(() => undefined))?.hover;
  if (!hover || view.state.doc !== doc) return null;
  const dom = html("div", { class: "meaning" }, html("code", {}, hover.title), html("p", {}, hover.text));
  return { pos: hover.from, end: hover.to, above: true, create: () => ({ dom }) };
}

function explainCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  activateHover(view, head, view.state.wordAt(head)?.to === head ? -1 : 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

function goToDefinition(view: EditorView, at: number): boolean {
  const { doc } = view.state;
  attempt(async () => {
    const { definition } = await ask("definition", { text: doc.toString(), at });
    if (view.state.doc !== doc) return;
    if (!definition) {
      notify("No name that the program declares is here.");
      return;
    }
    const effects = [setMarks.of([definition]), closeHoverTooltips];
    view.dispatch({ selection: { anchor: definition.from }, effects, scrollIntoView: true });
    view.focus();
  });
  return true;
}

export const lookup: Extension = [
  hoverTooltip(meaningAt, { hideOnChange: true }),
  keymap.of([
    { key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) },
    { key: "Mod-i", run: explainCursor },
  ]),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const at = event.button === 0 && hasModifier(event) ? view.posAtCoords(event) : null;
      return at !== null && goToDefinition(view, at);
    },
  }),
];
