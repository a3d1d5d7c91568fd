// What the server works out for the canvas.

import type { Tasks } from "./document";

export type Arrow = [from: number, to: number];

/** What one step without a body does the first time that it does anything. */
export interface Figure {
  /** The step's `span.from`. */
  at: number;
  /** The tasks that are its subject. */
  tasks: number[];
  /** In the direction of the data, for a step that has `peers`. */
  arrows: Arrow[];
  /** With `grouped_by`, the tasks of each group. */
  groups?: number[][];
  /** At this task count the program never comes to it: a condition fails, or a loop has no iteration. */
  unreached?: true;
  /** Why it cannot be worked out; the lists are then empty. */
  problem?: string;
}

/** A step that needs a name which is unknown, say, has no figure. */
export interface Sketch {
  tasks: number;
  figures: Figure[];
}

/** A way to carry some arrows on over all tasks, at any task count. */
export interface Rule {
  /** `Ring` */
  name: string;
  /** `(t + 1) mod num_tasks` */
  formula: string;
  /** The `tasks` and the `peers` of the send. */
  tasks: Tasks;
  peers: Tasks;
  /** All of its arrows at the task count that was asked about. */
  arrows: Arrow[];
  /** Blocking sends would wait for each other or take turns, so send asynchronously and then await completion. */
  asynchronous: boolean;
}
