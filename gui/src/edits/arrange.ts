// Puts steps in, takes them out and moves them. Like every edit, these give the steps that should then be selected.

import type { ProgramDocument, Step } from "../api/document";
import { leaveComments } from "./comments";
import { bodiesOf, compare, found, indexOf, isWithin, listOf, siblingsOf, stepsAt, walk } from "./paths";
import type { Path, Place } from "./paths";

export function insert(document: ProgramDocument, place: Place, steps: Step[]): Step[] {
  if (document.sentences.length === 0) document.sentences.push({ steps: [] });
  found(siblingsOf(document, place)).splice(indexOf(place), 0, ...steps);
  return steps;
}

export function remove(document: ProgramDocument, paths: readonly Path[]): void {
  for (const path of paths.toSorted(compare).reverse()) found(siblingsOf(document, path)).splice(indexOf(path), 1);
}

export const liesInside = (place: Place, paths: readonly Path[]): boolean =>
  paths.some((path) => place.length > path.length && isWithin(place, path));

export function move(document: ProgramDocument, paths: readonly Path[], place: Place): Step[] {
  if (liesInside(place, paths)) throw new Error("A step cannot go inside itself.");
  const steps = stepsAt(document, paths);
  const target = found(siblingsOf(document, place));
  const above = target.slice(0, indexOf(place)).filter((step) => !steps.includes(step)).length;
  remove(document, paths);
  target.splice(above, 0, ...steps);
  return steps;
}

function places(document: ProgramDocument): Place[] {
  const ends = document.sentences.map((sentence, index): Place => [index, sentence.steps.length]);
  const others = walk(document).flatMap(([step, path]) => [
    path,
    ...bodiesOf(step).map((body, branch) => [...path, branch, body.steps.length]),
  ]);
  return [...others, ...ends].sort(compare);
}

/** To the next place up or down, which may be into or out of a body or a sentence. */
export function nudge(document: ProgramDocument, paths: readonly Path[], direction: "up" | "down"): Step[] {
  const [first, last] = [found(paths[0]), found(paths.at(-1))];
  const below = [...listOf(last), indexOf(last) + 1];
  const place =
    direction === "up"
      ? places(document).findLast((other) => compare(other, first) < 0)
      : places(document).find((other) => compare(other, below) > 0);
  return place ? move(document, paths, place) : stepsAt(document, paths);
}

export function splitSentence(document: ProgramDocument, place: Place): void {
  const [index = 0, at = 0] = place;
  const sentence = found(document.sentences[index]);
  if (place.length > 2) throw new Error("A sentence cannot end inside a loop, a condition or a block.");
  document.sentences.splice(index, 0, { steps: sentence.steps.splice(0, at) });
}

export function joinWithPrevious(document: ProgramDocument, index: number): void {
  const previous = found(document.sentences[index - 1]);
  found(document.sentences[index]).steps.unshift(...previous.steps.splice(0));
}

/** They would not be written, and so would put paths out by one. */
export function dropEmptySentences(document: ProgramDocument): void {
  for (const [index, { steps, closing = [] }] of [...document.sentences.entries()].reverse()) {
    if (steps.length === 0) leaveComments(document, [index, 0], closing);
  }
  document.sentences = document.sentences.filter((sentence) => sentence.steps.length > 0);
}
