// What is drawn over the rows for as long as it is pointed at, picked or dragged.

import type { Arrow } from "../api/drawing";
import { svg, type Child } from "../dom";
import { RADIUS } from "./columns";
import { middleOf, type TaskRow } from "./layout";
import type { Session } from "./session";
import { arrowShapes, taskShape, type View } from "./shapes";

/** From one open row of tasks to the next. */
const ARROW_HEIGHT = 64;

export interface Point {
  x: number;
  y: number;
}

export interface Overlay {
  hover?: { row: TaskRow; task?: number };
  draft?: { row: TaskRow; senders: number[]; receiver: number };
  band?: [Point, Point];
  drop?: TaskRow;
}

/** `cursor` is the row that the keyboard is in. */
export function overlayShapes(view: View, overlay: Overlay, session: Session, cursor: TaskRow | undefined): Child[] {
  const { columns } = view;
  const { hover, drop } = overlay;
  const { sender, task: current, picked } = session;
  const senders = sender === undefined ? undefined : picked.includes(sender) ? picked : [sender];
  const draft = overlay.draft ?? (cursor && senders && { row: cursor, senders, receiver: current });
  const circle = (row: TaskRow, task: number, className: string, below = 0): SVGElement =>
    taskShape(columns, task, middleOf(row) + below, className);
  // Its indentation tells which frame the place is in.
  const rule = (row: TaskRow, className: string): SVGElement =>
    svg("path", {
      class: className,
      d: `M${columns.leftOf(row.depth) + 8} ${middleOf(row)}H${columns.xOf(columns.count - 1) + RADIUS + 4}`,
    });

  const shapes: Child[] = [drop && rule(drop, "caret drop"), cursor && !cursor.isFree && rule(cursor, "caret")];
  const pointedAt = draft?.row ?? hover?.row;
  if (pointedAt && !pointedAt.isOpen) shapes.push(rule(pointedAt, "caret"));
  for (const row of new Set([hover?.row, cursor, draft?.row])) {
    if (row && (!row.isOpen || row === cursor)) shapes.push(...view.tasks.map((task) => circle(row, task, "shown")));
  }
  if (hover?.task !== undefined) shapes.push(circle(hover.row, hover.task, "hovered"));
  if (cursor) {
    shapes.push(...picked.map((task) => circle(cursor, task, "picked")));
    shapes.push(
      svg("circle", { class: "focus", cx: columns.xOf(current), cy: middleOf(cursor), r: columns.radius + 3 }),
    );
  }
  if (draft) {
    const { row, receiver } = draft;
    const arrows = draft.senders.filter((task) => task !== receiver).map((task): Arrow => [task, receiver]);
    shapes.push(...draft.senders.map((task) => circle(row, task, "picked")));
    if (arrows.length > 0) {
      shapes.push(arrowShapes(view, arrows, middleOf(row), middleOf(row) + ARROW_HEIGHT, "draft"));
      shapes.push(circle(row, receiver, "hovered", ARROW_HEIGHT));
    }
  }
  return shapes;
}
