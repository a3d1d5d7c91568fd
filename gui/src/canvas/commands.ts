// Everything that can be asked for from a menu, a button or a key.

import type { Compound } from "../api/document";
import { insert, joinWithPrevious, nudge, splitSentence } from "../edits/arrange";
import { newAction, type Action } from "../edits/create";
import { asArrows } from "../edits/extend";
import { asMeasurement, measure } from "../edits/measure";
import { found, indexOf, isCompound, isSame, stepAt, stepsAt, type Path, type Place } from "../edits/paths";
import { dissolve, stretchOf, unwrapMeasurement, wrap } from "../edits/wrap";
import { copy, cut, pasteText, removeSelected } from "./clipboard";
import type { Session } from "./session";
import type { Sheet } from "./sheet";

export interface Context {
  session: Session;
  sheet: Sheet;
  openExtend(paths: Path[]): void;
}

export interface Command {
  name: string;
  /** As `keysOf` spells them. */
  keys?: string;
  applies?(session: Session): boolean;
  run(context: Context): unknown;
}

const hasSteps = ({ paths }: Session): boolean => paths.length > 0;

function targetOf({ session, sheet }: Context): Place {
  const row = sheet.layout.rowFor(session.target);
  return session.place && isSame(row.place, session.place)
    ? sheet.layout.placeFor(row, session.picked)
    : session.target;
}

function adding(action: Action | "allreduce", name: string, keys?: string): Command {
  const run = (context: Context): Promise<void> => {
    const { session } = context;
    const step = newAction(action, session.picked, session.reading.tasks);
    const place = targetOf(context);
    return session.apply((document) => insert(document, place, [step]));
  };
  return { name, keys, run };
}

function wrapping(kind: Compound["kind"], name: string, keys?: string): Command {
  const run = ({ session }: Context): Promise<void> => {
    const { paths } = session;
    return session.apply((document) => wrap(document, paths, kind));
  };
  return { name, keys, applies: hasSteps, run };
}

/** The selected arrows, or those just drawn if the selection is only the last of them. */
export function arrowsToExtend({ document, drawn, paths }: Session): Path[] | undefined {
  const chosen = drawn.length > 1 && paths.length <= 1 ? drawn : paths;
  return asArrows(document, chosen) && chosen;
}

const isFrame = ({ document, paths }: Session): boolean =>
  asMeasurement(document, paths) !== undefined || (paths.length === 1 && stepsAt(document, paths).every(isCompound));

const nudging = (direction: "up" | "down", keys: string): Command => ({
  name: `Move ${direction}`,
  keys,
  applies: hasSteps,
  run: ({ session }) => session.apply((document) => nudge(document, session.paths, direction)),
});

/** The place above the selection. */
const startOf = ({ paths, target }: Session): Place => paths[0] ?? target;

export const commands = {
  compute: adding("compute", "Compute", "C"),
  sleep: adding("sleep", "Sleep", "Z"),
  touch: adding("touch", "Touch memory", "T"),
  wait: adding("await", "Wait", "W"),
  synchronize: adding("synchronize", "Synchronize", "Y"),
  multicast: adding("multicast", "Multicast", "B"),
  reduce: adding("reduce", "Reduce", "R"),
  allreduce: adding("allreduce", "Reduce to all", "A"),
  reduceScatter: adding("reduce_scatter", "Reduce and scatter"),
  gather: adding("gather", "Gather", "G"),
  scatter: adding("scatter", "Scatter", "S"),
  exchange: adding("exchange", "Exchange", "X"),
  scan: adding("scan", "Scan", "N"),
  exclusiveScan: adding("exclusive_scan", "Exclusive scan"),
  receive: adding("receive", "Receive"),
  reset: adding("reset", "Reset counters"),
  log: adding("log", "Log"),
  aggregate: adding("aggregate", "Compute aggregates"),
  text: adding("text", "Other statement", "O"),

  repeat: wrapping("repeat", "Repeat", "L"),
  forEach: wrapping("for_each", "For each", "F"),
  timed: wrapping("timed", "Timed loop", "D"),
  condition: wrapping("if", "Condition", "I"),
  let: wrapping("let", "Let"),
  block: wrapping("block", "Block"),
  measure: {
    name: "Measure",
    keys: "M",
    applies: hasSteps,
    run: ({ session }) => session.apply((document) => measure(document, stretchOf(document, session.paths))),
  },
  unwrap: {
    name: "Unwrap",
    keys: "U",
    applies: isFrame,
    run: ({ session }) =>
      session.apply((document) => {
        const measurement = asMeasurement(document, session.paths);
        return measurement ? unwrapMeasurement(document, ...measurement) : dissolve(document, found(session.paths[0]));
      }),
  },
  extend: {
    name: "Extend",
    keys: "E",
    applies: (session) => arrowsToExtend(session) !== undefined,
    run: (context) => context.openExtend(found(arrowsToExtend(context.session))),
  },

  undo: { name: "Undo", keys: "Mod+Z", run: ({ session }) => session.workspace.undo() },
  redo: { name: "Redo", keys: "Mod+Shift+Z", run: ({ session }) => session.workspace.redo() },
  cut: { name: "Cut", keys: "Mod+X", applies: hasSteps, run: ({ session }) => cut(session) },
  copy: { name: "Copy", keys: "Mod+C", applies: hasSteps, run: ({ session }) => copy(session) },
  paste: {
    name: "Paste",
    keys: "Mod+V",
    run: async ({ session }) => pasteText(session, await navigator.clipboard.readText()),
  },
  delete: { name: "Delete", keys: "Delete", applies: hasSteps, run: ({ session }) => removeSelected(session) },
  up: nudging("up", "Alt+↑"),
  down: nudging("down", "Alt+↓"),
  split: {
    name: "Start a new sentence here",
    keys: ".",
    applies: (session) => {
      const place = startOf(session);
      return place.length === 2 && indexOf(place) > 0 && stepAt(session.document, place) !== undefined;
    },
    run: ({ session }) =>
      session.apply((document) => {
        const steps = stepsAt(document, [startOf(session)]);
        splitSentence(document, startOf(session));
        return steps;
      }),
  },
  join: {
    name: "Join with the sentence above",
    keys: ",",
    applies: (session) => (startOf(session)[0] ?? 0) > 0,
    run: ({ session }) =>
      session.apply((document) => {
        const steps = stepsAt(document, session.paths);
        joinWithPrevious(document, found(startOf(session)[0]));
        return steps;
      }),
  },
  reveal: { name: "Go to the text", keys: "J", applies: hasSteps, run: ({ session }) => session.reveal(true) },

  compact: {
    name: "Compact",
    keys: "K",
    run: ({ session }) => {
      session.isCompact = !session.isCompact;
      session.changed(true);
    },
  },
} satisfies Record<string, Command>;

export const appliesNow = (command: Command, session: Session): boolean => command.applies?.(session) ?? true;

export function execute(command: Command, context: Context): void {
  context.session.perform(() => appliesNow(command, context.session) && command.run(context));
}
