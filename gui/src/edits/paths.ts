// Addresses in a document. They outlive the copies that edits make, which references to steps do not.

import type { Body, Compound, ProgramDocument, Step } from "../api/document";

/** A sentence, then for each enclosing step its index and which of its bodies, then the step's own index. */
export type Path = readonly number[];

/** Where steps can go: the path that the first of them would have. */
export type Place = Path;

export const listOf = (path: Path): Path => path.slice(0, -1);
export const indexOf = (path: Path): number => path.at(-1) ?? 0;
export const after = (path: Path): Place => [...listOf(path), indexOf(path) + 1];
export const keyOf = (path: Path): string => path.join(".");
export const isWithin = (path: Path, outer: Path): boolean => outer.every((part, depth) => path[depth] === part);
export const isWithinAny = (path: Path, outer: readonly Path[]): boolean => outer.some((some) => isWithin(path, some));
export const isSame = (one: Path, other: Path): boolean => one.length === other.length && isWithin(one, other);

/** In the order of the text. */
export function compare(one: Path, other: Path): number {
  for (const [depth, part] of one.entries()) {
    const difference = part - (other[depth] ?? -1);
    if (difference !== 0) return difference;
  }
  return one.length - other.length;
}

export const isCompound = (step: Step): step is Compound => "body" in step;

export function bodiesOf(step: Step): Body[] {
  if (!isCompound(step)) return [];
  return step.kind === "if" && step.otherwise ? [step.body, step.otherwise] : [step.body];
}

/** The body that holds `path`, unless a sentence does. */
export function bodyAround(document: ProgramDocument, path: Path): Body | undefined {
  const owner = path.length > 2 ? stepAt(document, path.slice(0, -2)) : undefined;
  return owner && bodiesOf(owner)[path.at(-2) ?? 0];
}

export function siblingsOf(document: ProgramDocument, path: Path): Step[] | undefined {
  return (path.length > 2 ? bodyAround(document, path) : document.sentences[path[0] ?? 0])?.steps;
}

export function stepAt(document: ProgramDocument, path: Path): Step | undefined {
  return siblingsOf(document, path)?.[indexOf(path)];
}

export function found<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new Error("That part of the program is no longer there.");
  return thing;
}

export const stepsAt = (document: ProgramDocument, paths: readonly Path[]): Step[] =>
  paths.map((path) => found(stepAt(document, path)));

/** The steps around `path`, the outermost first. */
export function enclosing(document: ProgramDocument, path: Path): Step[] {
  const outer = path.slice(0, -2);
  return outer.length === 0 ? [] : [...enclosing(document, outer), found(stepAt(document, outer))];
}

export const withInner = (steps: Step[]): Step[] =>
  steps.flatMap((step) => [step, ...bodiesOf(step).flatMap((body) => withInner(body.steps))]);

export function walk(document: ProgramDocument): [Step, Path][] {
  const visited: [Step, Path][] = [];
  const visit = (steps: Step[], list: Path): void => {
    for (const [index, step] of steps.entries()) {
      visited.push([step, [...list, index]]);
      for (const [branch, body] of bodiesOf(step).entries()) visit(body.steps, [...list, index, branch]);
    }
  };
  for (const [index, sentence] of document.sentences.entries()) visit(sentence.steps, [index]);
  return visited;
}

export function pathsOf(document: ProgramDocument, steps: Step[]): Path[] {
  const wanted = new Set(steps);
  return walk(document).flatMap(([step, path]) => (wanted.has(step) ? [path] : []));
}

/** The innermost step whose text holds `offset`. */
export function pathAtOffset(document: ProgramDocument, offset: number): Path | undefined {
  return walk(document).findLast(([{ span }]) => span && span.from <= offset && offset <= span.to)?.[1];
}

export function endOf(document: ProgramDocument): Place {
  return [Math.max(document.sentences.length - 1, 0), document.sentences.at(-1)?.steps.length ?? 0];
}

/** In order, and without those that lie inside another. */
export function outermost(paths: readonly Path[]): Path[] {
  const kept: Path[] = [];
  for (const path of paths.toSorted(compare)) {
    const last = kept.at(-1);
    if (!last || !isWithin(path, last)) kept.push(path);
  }
  return kept;
}

/** The fewest neighbours in one list that hold both steps, or the steps of sentences from the one to the other. */
export function between(document: ProgramDocument, one: Path, other: Path): Path[] {
  let length = 2;
  while (length < Math.min(one.length, other.length) && isWithin(one, other.slice(0, length + 1))) length += 2;
  const [first = [], last = []] = [one.slice(0, length), other.slice(0, length)].sort(compare);
  return walk(document)
    .map(([, path]) => path)
    .filter((path) => path.length === length && compare(first, path) <= 0 && compare(path, last) <= 0);
}
