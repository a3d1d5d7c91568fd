// The places that were chosen elsewhere: on the canvas, in the diagram, or in the list of problems.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Span } from "../api/document";

export const setMarks = StateEffect.define<Span[]>();

const mark = Decoration.mark({ class: "revealed" });

export const marking = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const news = transaction.effects.find((effect): effect is StateEffect<Span[]> => effect.is(setMarks));
    if (!news) return transaction.docChanged || transaction.selection ? Decoration.none : marks;
    const ranges = news.value.filter(({ from, to }) => from < to).map(({ from, to }) => mark.range(from, to));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});
