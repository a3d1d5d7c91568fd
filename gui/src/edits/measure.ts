// A measurement is a `reset` step, the next `log` step of its list, and what lies between them.

import type { Column, ForEach, Log, ProgramDocument, Step, Tasks } from "../api/document";
import { ALL } from "./create";
import { endOfMeasurement, loopsIn, nameCounts, TIME, TIME_PER_REPETITION, timePerRepetition } from "./divisors";
import { isNumeral } from "./names";

import {
  compare,
  enclosing,
  found,
  indexOf,
  isCompound,
  isSame,
  listOf,
  siblingsOf,
  stepAt,
  stepsAt,
  walk,
  withInner,
} from "./paths";
import type { Path } from "./paths";
import { BYTES, isSizeInBytes } from "./size_columns";

/** If the steps are just one measurement, perhaps with a barrier before it. */
export function asMeasurement(document: ProgramDocument, paths: readonly Path[]): [reset: Path, log: Path] | undefined {
  const own = paths[0] && stepAt(document, paths[0])?.kind === "synchronize" ? paths.slice(1) : paths;
  const [reset] = own;
  if (!reset || !own.every((path, nth) => isSame(path, [...listOf(reset), indexOf(reset) + nth]))) return undefined;
  const log = found(own.at(-1));
  return endOfMeasurement(siblingsOf(document, reset) ?? [], indexOf(reset)) === indexOf(log)
    ? [reset, log]
    : undefined;
}

const numberOf = (tasks: Tasks): string | undefined =>
  tasks.kind === "one" && isNumeral(tasks.task) ? tasks.task : undefined;

/**
 * If the steps follow from each other, as a message and its answer do, the task at the end of that chain sees all of
 * them done; and if it also began the chain, its clock needs no barrier. Otherwise each task must time itself.
 */
function timekeeper(steps: Step[]): { tasks: Tasks; needsBarrier: boolean } {
  const links = withInner(steps)
    .filter((step) => !isCompound(step) && step.kind !== "await")
    .map((step) => {
      const from = "tasks" in step ? numberOf(step.tasks) : undefined;
      return { from, to: step.kind === "send" ? numberOf(step.peers) : "peers" in step ? undefined : from };
    });
  const task = links.at(-1)?.to;
  const isChain = links.every(({ from }, nth) => from !== undefined && (nth === 0 || links[nth - 1]?.to === from));
  if (task === undefined || !isChain) return { tasks: ALL, needsBarrier: true };
  return { tasks: { kind: "one", task }, needsBarrier: links[0]?.from !== task };
}

/** The columns for a measurement around the whole of this loop, if its iterations can be counted. */
function columnsAround(document: ProgramDocument, loop: Step): Column[] | undefined {
  const loops = (loop.kind === "repeat" ? loopsIn([loop]) : undefined) ?? [];
  if (loops.length > 0) {
    nameCounts(document, loops);
    return [{ value: timePerRepetition(loops), aggregate: "median", heading: TIME_PER_REPETITION }];
  }
  if (loop.kind === "timed" && loop.body.steps.every(({ kind }) => kind === "send" || kind === "await")) {
    return [
      { value: "1E6*total_msgs/elapsed_usecs", aggregate: "median", heading: "Messages sent and received per second" },
      { value: "total_bytes/elapsed_usecs", aggregate: "median", heading: "Sent and received (MB/s)" },
    ];
  }
  return undefined;
}

const COUNTERS = /elapsed_usecs|(msgs|bytes)_(sent|received)|total_(msgs|bytes)|bit_errors/i;

/** There is one set of counters, so measurements cannot nest. */
export function obstacleTo(document: ProgramDocument, paths: readonly Path[]): string | undefined {
  if (withInner(stepsAt(document, paths)).some(({ kind }) => kind === "reset")) {
    return "These steps reset the counters, which would spoil a measurement around them.";
  }
  const reads = (step: Step): boolean => step.kind === "log" && step.columns.some(({ value }) => COUNTERS.test(value));
  const [next] =
    walk(document).find(
      ([step, path]) => compare(path, found(paths[0])) >= 0 && (step.kind === "reset" || reads(step)),
    ) ?? [];
  return next?.kind === "log"
    ? "A later log already measures these steps, and another reset would spoil it."
    : undefined;
}

/** `stretch` is neighbours in one list. A loop whose total time would say nothing is measured on the inside. */
export function measure(document: ProgramDocument, stretch: readonly Path[]): Step[] {
  const start = found(stretch[0]);
  const siblings = found(siblingsOf(document, start));
  const steps = siblings.slice(indexOf(start), indexOf(start) + stretch.length);
  const obstacle = obstacleTo(document, stretch);
  if (obstacle) throw new Error(obstacle);
  const only = steps.length === 1 ? steps[0] : undefined;
  const around = only && columnsAround(document, only);
  if (only && !around && ["for_each", "timed", "repeat"].includes(only.kind) && isCompound(only)) {
    const inner = only.body.steps.map((_, index) => [...start, 0, index]);
    if (inner.length > 0) return measure(document, inner);
  }

  const { tasks, needsBarrier } = timekeeper(steps);
  const columns: Column[] = around ?? [{ value: "elapsed_usecs", aggregate: "median", heading: TIME }];
  if (tasks.kind === "all" && only?.kind !== "timed") for (const column of columns) column.across = "maximum";
  const log: Log = { kind: "log", tasks, columns };
  const previous = siblings[indexOf(start) - 1];
  const hasBarrier =
    (previous?.kind === "synchronize" && previous.tasks.kind === "all") ||
    (only && "synchronize" in only && only.synchronize);
  const barrier: Step[] = needsBarrier && !hasBarrier ? [{ kind: "synchronize", tasks: ALL }] : [];
  const measured: Step[] = [...barrier, { kind: "reset", tasks }, ...steps, log];
  siblings.splice(indexOf(start), steps.length, ...measured);

  const outer = enclosing(document, start);
  const sweep = outer.findLast((step) => step.kind === "for_each");
  if (sweep) tabulate(sweep, outer.slice(0, outer.indexOf(sweep)), log);
  return measured;
}

/** Gives the logs in a loop over a sequence, or just the new one, a row for each of its values. */
export function tabulate(loop: ForEach, outer: Step[], added?: Log): void {
  const inner = withInner(loop.body.steps);
  const logs = inner.filter((step) => step.kind === "log");
  const aggregates = inner.flatMap((step) => (step.kind === "aggregate" ? [step] : []));
  const loops = [...outer.filter((step) => step.kind === "for_each"), loop];

  for (const log of added ? [added] : logs) {
    const missing = loops.filter(({ variable }) => !log.columns.some(({ value }) => value === variable));
    const isSummary = log.columns.some(({ aggregate }) => aggregate !== undefined);
    const labels = missing.map(({ variable }) => ({
      value: variable,
      ...(isSummary && { aggregate: "only" }),
      heading: isSizeInBytes(variable, loop) ? BYTES : variable,
    }));
    log.columns.unshift(...labels);

    const closes = ({ tasks }: { tasks: Tasks }): boolean =>
      tasks.kind === "all" || JSON.stringify(tasks) === JSON.stringify(log.tasks);
    if (isSummary && !aggregates.some(closes)) {
      const aggregate = { kind: "aggregate", tasks: numberOf(log.tasks) === undefined ? ALL : log.tasks } as const;
      aggregates.push(aggregate);
      loop.body.steps.push(aggregate);
    }
  }
}
