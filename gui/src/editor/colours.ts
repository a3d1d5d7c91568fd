// Highlighting. The colours are the server's; between its answers they move with the text.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Answer } from "../api/client";
import type { Colour } from "../api/routes";
import { html } from "../dom";

type Colours = Answer<"read">["colours"];

const classOf = (colour: Colour) => `code-${colour}`;

export const setColours = StateEffect.define<Colours>();

function decorationsFor(colours: Colours, length: number): DecorationSet {
  const marks = new Map<Colour, Decoration>();
  const ranges = colours
    .filter(([from, to]) => from < to && to <= length)
    .map(([from, to, colour]) => {
      const mark = marks.get(colour) ?? Decoration.mark({ class: classOf(colour) });
      marks.set(colour, mark);
      return mark.range(from, to);
    });
  return Decoration.set(ranges, true);
}

export const colouring = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { changes, effects, newDoc }) {
    const news = effects.find((effect): effect is StateEffect<Colours> => effect.is(setColours));
    return news ? decorationsFor(news.value, newDoc.length) : decorations.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The same colours outside the editor. */
export function listing(text: string, colours: Colours): HTMLElement {
  const element = html("pre", { class: "listing" });
  let done = 0;
  for (const [from, to, colour] of colours) {
    const word = html("span", { class: classOf(colour) }, text.slice(from, to));
    element.append(text.slice(done, from), word);
    done = to;
  }
  element.append(text.slice(done));
  return element;
}
