// Fields for loops, conditions and bindings.

import type { If, Repeat, Timed } from "../api/document";
import { commentsAtEndOf } from "../edits/comments";

import { found, withInner } from "../edits/paths";
import { bare, line, type Line, type Subjects } from "./form";
import { durationLine } from "./quantities";

const SYNCHRONIZE = "Synchronize after the warm-up";

export function repeatLines(loops: Subjects<Repeat>): Line[] {
  const warmups = loops.control(
    { name: "Warm-ups", type: "code", hint: "none" },
    (loop) => loop.warmups,
    (loop, value) => Object.assign(loop, value ? { warmups: value } : { warmups: undefined, synchronize: undefined }),
  );
  const stopsEarly = loops.control(
    { name: "Stop once a column is known", type: "check" },
    (loop) => (loop.until ? "on" : ""),
    (loop, value) => {
      const heading = withInner(loop.body.steps)
        .findLast((step) => step.kind === "log")
        ?.columns.at(-1)?.heading;
      if (value && heading === undefined) throw new Error("First put a measurement inside this loop.");
      loop.until = value && heading !== undefined ? { heading, percent: "5" } : undefined;
    },
  );
  const until = loops.part((loop) => found(loop.until));
  return [
    line(loops.text("count", "Repetitions")),
    line(warmups),
    ...(warmups.value ? [bare(loops.flag("synchronize", SYNCHRONIZE))] : []),
    bare(stopsEarly),
    ...(stopsEarly.value
      ? [line(until.text("heading", "Column", undefined, "prose")), line(until.text("percent", "To percent"))]
      : []),
  ];
}

export function timedLines(loops: Subjects<Timed>): Line[] {
  return [
    durationLine(loops, {
      name: "Duration",
      get: (loop) => loop.duration,
      set: (loop, duration) => (loop.duration = found(duration)),
    }),
    durationLine(loops, {
      name: "Warm-up",
      hint: "none",
      get: (loop) => loop.warmup,
      set: (loop, warmup) => Object.assign(loop, { warmup, synchronize: warmup && loop.synchronize }),
    }),
    ...(loops.all.every((loop) => loop.warmup) ? [bare(loops.flag("synchronize", SYNCHRONIZE))] : []),
  ];
}

export function conditionLines(steps: Subjects<If>): Line[] {
  const otherwise = steps.control(
    { name: "Has an “otherwise”", type: "check" },
    (step) => (step.otherwise ? "on" : ""),
    (step, value) => {
      if (value) step.otherwise ??= { steps: [] };
      else if (step.otherwise?.steps.length) throw new Error("First move or delete the steps under “otherwise”.");
      else {
        step.body.closing = [...(step.body.closing ?? []), ...(step.otherwise ? commentsAtEndOf(step.otherwise) : [])];
        delete step.otherwise;
      }
    },
  );
  return [line(steps.text("condition", "Condition")), bare(otherwise)];
}
