// A measurement around a loop divides its time by the count. That must stay true whatever an edit does to the loop.

import type { Column, Log, ProgramDocument, Repeat, Step } from "../api/document";
import { isNumeral, operand } from "./names";
import { addParameter } from "./parameters";
import { bodiesOf, pathsOf, withInner } from "./paths";

export const TIME = "Time (us)";
export const TIME_PER_REPETITION = "Time per repetition (us)";

/** The index of the log that ends the measurement which starts at `index`, if one does. */
export function endOfMeasurement(steps: Step[], index: number): number | undefined {
  if (steps[index]?.kind !== "reset") return undefined;
  const end = steps.findIndex(({ kind }, other) => other > index && (kind === "log" || kind === "reset"));
  return steps[end]?.kind === "log" ? end : undefined;
}

const unframed = (steps: Step[]): Step[] =>
  steps.flatMap((step) =>
    step.kind === "block" || step.kind === "let" || (step.kind === "if" && !step.otherwise)
      ? unframed(step.body.steps)
      : [step],
  );

/** The one counted loop among the steps, and those that are all of its body. Nothing if there is no telling. */
export function loopsIn(steps: Step[]): Repeat[] | undefined {
  const [loop, ...others] = unframed(steps).filter((step) => step.kind === "repeat");
  if (!loop) return [];
  if (others.length > 0 || loop.until) return undefined;
  return [loop, ...((loop.body.steps.length === 1 ? loopsIn(loop.body.steps) : undefined) ?? [])];
}

export const timePerRepetition = (loops: Repeat[]): string =>
  ["elapsed_usecs", ...loops.map(({ count }) => operand(count))].join("/");

/** With a name, a count and its divisor cannot drift apart, even in the editor. */
export function nameCounts(document: ProgramDocument, loops: Repeat[]): void {
  for (const loop of loops) {
    if (isNumeral(loop.count)) loop.count = addParameter(document, "reps", "Timed repetitions", loop.count);
  }
}

const withoutBlanks = (code: string): string => code.replace(/\s/g, "");

interface Measured {
  loops: Repeat[];
  /** Nothing but one step lies between the reset and the log. */
  isOneStep: boolean;
}

function measuredLoops(document: ProgramDocument): Map<Log, Measured> {
  const bodies = withInner(document.sentences.flatMap(({ steps }) => steps)).flatMap(bodiesOf);
  const measured = new Map<Log, Measured>();
  for (const { steps } of [...document.sentences, ...bodies]) {
    for (const start of steps.keys()) {
      const end = endOfMeasurement(steps, start) ?? start;
      const log = steps[end];
      const loops = end > start ? loopsIn(steps.slice(start, end)) : undefined;
      if (log?.kind === "log" && loops) measured.set(log, { loops, isOneStep: end === start + 2 });
    }
  }
  return measured;
}

export function keepingDivisors<Result>(document: ProgramDocument, edit: () => Result): Result {
  const followed = new Map<Column, { value: string; loops: Repeat[] }>();
  for (const [log, { loops }] of measuredLoops(document)) {
    const value = timePerRepetition(loops);
    for (const column of log.columns) {
      if (withoutBlanks(column.value) === withoutBlanks(value) && (loops.length > 0 || column.heading === TIME)) {
        followed.set(column, { value: column.value, loops });
      }
    }
  }
  const result = edit();
  for (const [log, { loops, isOneStep }] of measuredLoops(document)) {
    for (const column of log.columns) {
      const before = followed.get(column);
      if (before?.value !== column.value) continue;
      if (before.loops.length === 0 && !isOneStep) continue;
      const hasUsualHeading = [TIME, TIME_PER_REPETITION].includes(column.heading);
      // What the user's own heading means of a loop that has gone into another kind of loop, only the user knows.
      if (
        !hasUsualHeading &&
        before.loops.some((loop) => !loops.includes(loop) && pathsOf(document, [loop]).length > 0)
      )
        continue;
      if (loops.length > before.loops.length) nameCounts(document, loops);
      column.value = timePerRepetition(loops);
      if (hasUsualHeading && loops.length !== before.loops.length)
        column.heading = loops.length > 0 ? TIME_PER_REPETITION : TIME;
    }
  }
  return result;
}
