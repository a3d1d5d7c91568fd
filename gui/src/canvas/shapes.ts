// The SVG for tasks, arrows and the figures of steps.

import type { Step } from "../api/document";
import type { Arrow, Figure } from "../api/drawing";
import { svg } from "../dom";
import { attributesOf } from "./captions";
import { RADIUS, type Columns } from "./columns";

/** Beyond this they are a blur, and only slow to paint. */
export const MOST_ARROWS = 400;

/** The tasks that are in view, which are neighbours. */
export interface View {
  columns: Columns;
  tasks: number[];
}

export function taskShape(columns: Columns, task: number, y: number, className: string, isSquare = false): SVGGElement {
  const side = 2 * RADIUS;
  const transform = `translate(${columns.xOf(task)} ${y}) scale(${columns.radius / RADIUS})`;
  return svg(
    "g",
    { class: `task ${className}${task > 99 ? " wide" : ""}`, "data-task": task, transform },
    isSquare ? svg("rect", { x: -RADIUS, y: -RADIUS, width: side, height: side, rx: 3 }) : svg("circle", { r: RADIUS }),
    svg("text", { y: "0.35em" }, String(task)),
  );
}

/** From the circles at the height `top` to those at `bottom`. */
export function arrowShapes(
  view: View,
  arrows: readonly Arrow[],
  top: number,
  bottom: number,
  className: string,
): SVGGElement {
  const [first = 0, last = 0] = [view.tasks[0], view.tasks.at(-1)];
  const isInView = (task: number): boolean => first <= task && task <= last;
  const candidates = arrows.filter((arrow) =>
    arrows.length > MOST_ARROWS ? arrow.some(isInView) : Math.max(...arrow) >= first && Math.min(...arrow) <= last,
  );
  // An odd stride does not fall in step with a task count that is a power of two.
  const stride = Math.ceil(candidates.length / MOST_ARROWS) | 1;
  const seen = candidates.filter((_, nth) => nth % stride === 0);
  const clearance = view.columns.radius + 1;
  let [shafts, heads] = ["", ""];
  const point = (x: number, y: number): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  for (const [from, to] of seen) {
    const [left, right] = [view.columns.xOf(from), view.columns.xOf(to)];
    // A shallow arrow leaves and arrives steeply enough to clear the circles beside its own.
    const lean = Math.min(Math.max(Math.atan2(right - left, bottom - top), -0.65), 0.65);
    const [dx, dy] = [clearance * Math.sin(lean), clearance * Math.cos(lean)];
    const [x1, y1, x2, y2] = [left + dx, top + dy, right - dx, bottom - dy];
    const length = Math.hypot(x2 - x1, y2 - y1);
    const [ux, uy] = [(x2 - x1) / length, (y2 - y1) / length];
    const [bx, by] = [x2 - 8 * ux, y2 - 8 * uy];
    shafts += `M${point(x1, y1)}L${point(bx, by)}`;
    heads += `M${point(x2, y2)}L${point(bx - 3.2 * uy, by + 3.2 * ux)}L${point(bx + 3.2 * uy, by - 3.2 * ux)}Z`;
  }
  const isDense = seen.length > 3 * Math.max(view.tasks.length, 8);
  return svg(
    "g",
    { class: `arrows ${className}${isDense ? " dense" : ""}`, "data-arrows": arrows.length },
    svg("path", { class: "shafts", d: shafts }),
    svg("path", { class: "heads", d: heads }),
  );
}

/** Steps of one family share a colour. */
export function familyOf({ kind }: Step): string {
  if (kind === "send" || kind === "receive") return "message";
  if (kind === "compute" || kind === "sleep" || kind === "touch") return "work";
  if (kind === "await" || kind === "synchronize") return "wait";
  if (["reset", "store", "restore", "aggregate", "log"].includes(kind)) return "measure";
  if (kind === "repeat" || kind === "timed" || kind === "for_each") return "loop";
  if (kind === "if") return "condition";
  return kind === "let" || kind === "block" || kind === "text" ? "plain" : "collective";
}

export function styleOf(step: Step, figure: Figure | undefined): string {
  const isAsynchronous = attributesOf(step).timing === "asynchronously";
  return `${familyOf(step)} is-${step.kind}${isAsynchronous ? " asynchronous" : ""}${figure?.unreached ? " unreached" : ""}`;
}

/** For a step without arrows: its tasks, joined by a bar if they act together. */
export function memberShapes(view: View, step: Step, figure: Figure, y: number): SVGGElement {
  const actTogether = step.kind === "synchronize" || familyOf(step) === "collective";
  const groups = actTogether ? (figure.groups ?? [figure.tasks]).filter((group) => group.length > 1) : [];
  // The bars of groups that interleave go at different heights.
  const laneEnds: number[] = [];
  const bars = groups
    .map((group) => [Math.min(...group), Math.max(...group)] as const)
    .sort(([one], [other]) => one - other)
    .map(([first, last]) => {
      const free = laneEnds.findIndex((end) => end < first);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = last;
      return { first, last, lane };
    });
  const spacing = Math.min(5, 16 / laneEnds.length);
  const path = bars.map(({ first, last, lane }) => {
    const height = y + (lane - (laneEnds.length - 1) / 2) * spacing;
    return `M${view.columns.xOf(first)} ${height}H${view.columns.xOf(last)}`;
  });
  const members = new Set(figure.tasks);
  return svg(
    "g",
    { class: `members ${styleOf(step, figure)}` },
    svg("path", { class: "joint", d: path.join(""), "stroke-width": laneEnds.length > 1 ? spacing / 3 : 3 }),
    ...view.tasks
      .filter((task) => members.has(task))
      .map((task) => taskShape(view.columns, task, y, "member", familyOf(step) === "work")),
  );
}
