// Replaces some arrows by one send that holds for all tasks.

import type { ProgramDocument, Send, Step } from "../api/document";
import type { Rule } from "../api/drawing";
import { remove } from "./arrange";
import { commentsOf } from "./comments";
import { ALL, newMessage } from "./create";

import { found, indexOf, isSame, listOf, siblingsOf, stepAt, stepsAt, type Path } from "./paths";

/** The steps, if they are sends in one list that each go from one task to one task. */
export function asArrows(document: ProgramDocument, paths: readonly Path[]): Send[] | undefined {
  const sends = paths
    .filter((path) => isSame(listOf(path), listOf(found(paths[0]))))
    .map((path) => stepAt(document, path))
    .filter((step) => step?.kind === "send")
    .filter(({ tasks, peers }) => tasks.kind === "one" && peers.kind === "one");
  return sends.length > 0 && sends.length === paths.length ? sends : undefined;
}

const settingsOf = ({ message, receiving, unsuspecting }: Partial<Send>): string =>
  JSON.stringify([message, receiving, unsuspecting]);

/** The sends whose settings are no longer those of a new arrow, one for each choice of settings. */
export function customised(sends: Send[]): Send[] {
  const all = sends.map(settingsOf);
  const usual = settingsOf({ message: newMessage() });
  return sends.filter((_, nth) => all[nth] !== usual && all.indexOf(found(all[nth])) === nth);
}

export function extend(document: ProgramDocument, paths: readonly Path[], rule: Rule): Step[] {
  const sends = found(asArrows(document, paths));
  const start = found(paths[0]);
  const { message, receiving, unsuspecting } = customised(sends)[0] ?? found(sends[0]);
  const { tasks, peers } = rule;
  const comments = stepsAt(document, paths).flatMap(commentsOf);
  const send: Send = { kind: "send", tasks, message, peers, receiving, unsuspecting };
  if (comments.length > 0) send.comments = comments;

  const siblings = found(siblingsOf(document, start));
  remove(document, paths);
  const steps: Step[] = [send];
  if (rule.asynchronous) {
    message.timing = "asynchronously";
    delete receiving?.timing;
    if (receiving && Object.keys(receiving).length === 0) delete send.receiving;
    const next = siblings[indexOf(start)];
    const isAwaited = next?.kind === "await" && next.tasks.kind === "all" && next.name === undefined;
    if (!isAwaited) steps.push({ kind: "await", tasks: ALL });
  }
  siblings.splice(indexOf(start), 0, ...steps);
  return steps;
}
