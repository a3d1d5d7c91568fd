// Wraps long lines, and indents what runs over so that the program's shape stays plain.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const EXTRA_COLUMNS = 4;
const MOST_COLUMNS = 28;

const hangingIndents = EditorView.decorations.of(({ state, viewportLineBlocks }) =>
  Decoration.set(
    viewportLineBlocks.map(({ from }) => {
      const columns = Math.min(state.doc.lineAt(from).text.search(/[^ ]|$/) + EXTRA_COLUMNS, MOST_COLUMNS);
      return Decoration.line({ attributes: { style: `--hanging: ${columns}ch` } }).range(from);
    }),
  ),
);

export const wrapping: Extension = [EditorView.lineWrapping, hangingIndents];
