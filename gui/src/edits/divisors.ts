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

/** What follows the quotient that a value starts with, such as the `/2` that makes a round trip a latency. */
function restAfter(quotient: string, value: string): string | undefined {
  const ends = Array.from({ length: value.length + 1 }, (_, end) => end);
  const end = ends.find((some) => withoutBlanks(value.slice(0, some)) === withoutBlanks(quotient));
  const rest = value.slice(end);
  return end !== undefined && /^\s*($|[-+/]|\*(?!\*))/.test(rest) ? rest : undefined;
}

/** A column that depends on its measurement's loops, as it was before an edit. */
interface Dependent {
  log: Log;
  column: Column;
  value: string;
  loops: Repeat[];
  quotient: string;
  /** Absent if the value uses a count in some other way than to start with the quotient. */
  rest?: string;
}

const namesAndNumbersIn = (code: string): string[] => code.toLowerCase().match(/\w+/g) ?? [];

function dependents(document: ProgramDocument): Dependent[] {
  return [...measuredLoops(document)].flatMap(([log, { loops }]) => {
    const quotient = timePerRepetition(loops);
    const counts = loops.flatMap(({ count }) => namesAndNumbersIn(count));
    return log.columns.flatMap((column) => {
      const { value, heading } = column;
      const rest = restAfter(quotient, value);
      const depends =
        loops.length === 0
          ? rest === "" && heading === TIME
          : rest !== undefined || namesAndNumbersIn(value).some((word) => counts.includes(word));
      return depends ? [{ log, column, value, loops, quotient, rest }] : [];
    });
  });
}

/** Says whether the column is still true. `now` is absent if the log no longer ends a measurement that can be read. */
function follow(document: ProgramDocument, before: Dependent, now: Measured | undefined): boolean {
  const { column, rest } = before;
  const loops = now?.loops ?? [];
  if (column.value !== before.value || timePerRepetition(loops) === before.quotient) return true;
  if (before.loops.length === 0 && !now?.isOneStep) return true;
  // The rest may divide by the count of a further loop already.
  if (rest === undefined || (rest !== "" && loops.length > before.loops.length)) return false;
  const hasUsualHeading = [TIME, TIME_PER_REPETITION].includes(column.heading);
  // What the user's own heading means of a loop that has gone elsewhere, only the user knows.
  const hasStrayed = before.loops.some((loop) => !loops.includes(loop) && pathsOf(document, [loop]).length > 0);
  if (!hasUsualHeading && hasStrayed) return false;
  if (loops.length > before.loops.length) nameCounts(document, loops);
  column.value = timePerRepetition(loops) + rest;
  if (hasUsualHeading && loops.length !== before.loops.length)
    column.heading = loops.length > 0 ? TIME_PER_REPETITION : TIME;
  return true;
}

/** `doubted` has the headings of the columns that the edit may have made wrong. */
export function keepingDivisors<Result>(
  document: ProgramDocument,
  edit: () => Result,
): { result: Result; doubted: string[] } {
  const before = dependents(document);
  const result = edit();
  const measured = measuredLoops(document);
  const doubted: string[] = [];
  for (const dependent of before) {
    const { log, column } = dependent;
    const isKept = log.columns.includes(column) && pathsOf(document, [log]).length > 0;
    if (isKept && !follow(document, dependent, measured.get(log))) doubted.push(column.heading);
  }
  return { result, doubted };
}
