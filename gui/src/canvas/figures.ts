// Matches the sketch's figures to steps, and bridges the wait for the next sketch with those of the last.

import type { Step } from "../api/document";
import type { Figure } from "../api/drawing";
import { walk } from "../edits/paths";
import type { Reading } from "../workspace";

export class Figures {
  /** Until then they are the last sketch's, and must be drawn as provisional. */
  areCurrent = false;
  private byStep = new Map<Step, Figure>();
  private lastSketched = new Map<string, Figure>();

  of(step: Step): Figure | undefined {
    return this.byStep.get(step);
  }

  update({ document, sketch, tasks }: Reading): void {
    this.areCurrent = sketch !== undefined;
    this.byStep = new Map();
    if (sketch) this.lastSketched = new Map();
    const byOffset = new Map(sketch?.figures.map((figure) => [figure.at, figure]));
    const seen = new Map<string, number>();
    for (const [step] of walk(document)) {
      if (!("tasks" in step)) continue;
      // A figure is carried over only to a step that names its tasks in the same words.
      const wording = JSON.stringify([step.kind, step.tasks, "peers" in step && step.peers, step.grouped_by]);
      const nth = seen.get(wording) ?? 0;
      seen.set(wording, nth + 1);
      const key = `${nth} ${wording}`;
      const figure = sketch ? byOffset.get(step.span?.from ?? -1) : this.lastSketched.get(key);
      if (!figure) continue;
      if (sketch) this.lastSketched.set(key, figure);
      this.byStep.set(step, sketch ? figure : within(figure, tasks));
    }
  }
}

function within(figure: Figure, count: number): Figure {
  const exists = (task: number): boolean => task < count;
  return {
    ...figure,
    tasks: figure.tasks.filter(exists),
    arrows: figure.arrows.filter((arrow) => arrow.every(exists)),
    groups: figure.groups?.map((group) => group.filter(exists)),
  };
}

export const involved = (figure: Figure): Set<number> => new Set([...figure.tasks, ...figure.arrows.flat()]);
