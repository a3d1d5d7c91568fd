// Puts steps in a loop, a condition or a block, and takes them out again.

import type { Body, Compound, ForEach, ProgramDocument, Step } from "../api/document";
import { commentsAtEndOf, commentsOf, leaveComments } from "./comments";
import { hasNewSize } from "./create";
import { tabulate } from "./measure";
import { freshName, wordsIn } from "./names";
import { after, between, bodiesOf, enclosing, found, indexOf, siblingsOf, stepAt, withInner } from "./paths";
import type { Path } from "./paths";

/** The neighbours in one list that hold all of the steps. */
export function stretchOf(document: ProgramDocument, paths: readonly Path[]): Path[] {
  const [first, last] = [found(paths[0]), found(paths.at(-1))];
  if (first[0] !== last[0]) throw new Error("These steps are in different sentences. Join the sentences first.");
  return between(document, first, last);
}

export function wrap(document: ProgramDocument, paths: readonly Path[], kind: Compound["kind"]): Step[] {
  const stretch = stretchOf(document, paths);
  const start = found(stretch[0]);
  const taken = wordsIn([document.declarations, document.sentences[start[0] ?? 0]]);
  const siblings = found(siblingsOf(document, start));
  const frame = newFrame(kind, { steps: siblings.splice(indexOf(start), stretch.length) }, taken);
  siblings.splice(indexOf(start), 0, frame);
  if (frame.kind === "for_each") tabulate(frame, enclosing(document, start));
  return [frame];
}

function newFrame(kind: Compound["kind"], body: Body, taken: Set<string>): Compound {
  switch (kind) {
    case "repeat":
      return { kind, count: "100", warmups: "10", synchronize: true, body };
    case "timed":
      return {
        kind,
        duration: { amount: "1", unit: "seconds" },
        warmup: { amount: "100", unit: "milliseconds" },
        synchronize: true,
        body,
      };
    case "for_each":
      return sweep(body, taken);
    case "if":
      return { kind, condition: "num_tasks > 1", body };
    case "let":
      return { kind, bindings: `${freshName("peer", taken)} be num_tasks - 1`, body };
    case "block":
      return { kind, body: { ...body, braces: true } };
  }
}

/** Over the size of the messages that still have the one that they were drawn with, if there are any. */
function sweep(body: Body, taken: Set<string>): ForEach {
  const messages = withInner(body.steps)
    .flatMap((step) => ("message" in step ? [step.message] : []))
    .filter(hasNewSize);
  const variable = freshName(messages.length > 0 ? "size" : "i", taken);
  for (const message of messages) message.size = { amount: variable, unit: "byte" };
  return { kind: "for_each", variable, ranges: messages.length > 0 ? "{1, 2, 4, ..., 1M}" : "{1, ..., 10}", body };
}

/** Replaces a step by the steps in it, if it has any. */
export function dissolve(document: ProgramDocument, path: Path): Step[] {
  const step = found(stepAt(document, path));
  const siblings = found(siblingsOf(document, path));
  for (const body of bodiesOf(step).reverse()) {
    leaveComments(document, after(path), commentsAtEndOf(body));
    siblings.splice(indexOf(path) + 1, 0, ...body.steps);
  }
  siblings.splice(indexOf(path), 1);
  leaveComments(document, path, commentsOf(step));
  return bodiesOf(step).flatMap((body) => body.steps);
}

export function unwrapMeasurement(document: ProgramDocument, reset: Path, log: Path): Step[] {
  const inner = found(siblingsOf(document, reset)).slice(indexOf(reset) + 1, indexOf(log));
  dissolve(document, log);
  dissolve(document, reset);
  return inner;
}
