// Turns a document into rows, from top to bottom. Nothing here depends on the width or on the number of tasks.

import type { Compound, Declaration, ProgramDocument, Step } from "../api/document";
import type { Figure } from "../api/drawing";
import { commentsAtEndOf, commentsOf, type Comments } from "../edits/comments";
import { endOfMeasurement } from "../edits/divisors";
import { after, compare, found, indexOf, isCompound, type Path, type Place } from "../edits/paths";
import { pack } from "./compact";
import { involved, type Figures } from "./figures";

export const LINE_HEIGHT = 17;
const MOST_LINES = 12;
const MARGIN = 10;
/** Room to draw the next arrow in. */
const SPARE = 70;

export interface Item {
  step: Step;
  path: Path;
  figure?: Figure;
  /** What a click on it selects. */
  selects: Path[];
}

/** Every place has a row of tasks. It is open where arrows start or end, and otherwise a gap until it is pointed at. */
interface TasksContent {
  kind: "tasks";
  place: Place;
  isOpen: boolean;
  isFree?: boolean;
  /** In a compact drawing: later steps that are drawn above it. */
  hoisted: Item[];
}

type Content =
  | TasksContent
  | { kind: "figures"; items: Item[]; hasArrows: boolean }
  | { kind: "heading" | "log"; items: [Item] }
  | { kind: "text"; items: [Item]; lines: string[] }
  | { kind: "otherwise"; owner: Item }
  | { kind: "comment"; lines: string[]; owner?: Item }
  | { kind: "declaration"; index: number; declaration: Declaration; lines: string[] }
  | { kind: "sentence"; index: number }
  | { kind: "space" };

export type Row = Content & { top: number; height: number; depth: number };
export type TaskRow = Extract<Row, { kind: "tasks" }>;
export type FigureRow = Extract<Row, { kind: "figures" }>;

export interface Frame {
  item: Item;
  first: Row;
  last: Row;
}

export const middleOf = (row: Row): number => row.top + row.height / 2;
export const bottomOf = (row: Row): number => row.top + row.height;
export const itemsOf = (row: Row): Item[] => ("items" in row ? row.items : []);

const hasArrows = ({ step }: Item): boolean => "peers" in step && step.peers !== undefined;
const isFigure = (step: Step): boolean => "tasks" in step && step.kind !== "log";

/** A block of text shows the comments inside it where they are. */
const shownAbove = (part: Step | Declaration): Comments =>
  commentsOf(part.kind === "text" ? { ...part, inside: [] } : part);

function clipped(lines: string[]): string[] {
  const hidden = lines.length - (MOST_LINES - 1);
  return hidden > 1 ? [...lines.slice(0, MOST_LINES - 1), `… and ${hidden} more lines`] : lines;
}

/** Lines after the first bring their indentation with them. */
function linesOf(text: string): string[] {
  const [first = "", ...rest] = text.split("\n");
  const indent = Math.min(...rest.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const kept = first.includes("{") ? "" : "  ";
  return clipped([first, ...rest.map((line) => kept + line.slice(indent))]);
}

function heightOf(row: Row): number {
  switch (row.kind) {
    case "tasks":
      return row.isFree ? 36 : row.isOpen ? 28 : 9;
    case "figures":
      return Math.max(row.hasArrows ? 36 : 32, row.items.length * LINE_HEIGHT + 2);
    case "log":
      return 9 + LINE_HEIGHT * (row.items[0].step.kind === "log" ? row.items[0].step.columns.length : 1);
    case "text":
      return 10 + LINE_HEIGHT * row.lines.length;
    case "declaration":
      return 4 + LINE_HEIGHT * row.lines.length;
    case "comment":
      return 4 + LINE_HEIGHT * row.lines.length;
    case "space":
      return 3;
    default:
      return 26;
  }
}

export class Layout {
  readonly rows: Row[] = [];
  readonly frames: Frame[] = [];
  readonly height: number;
  /** How deeply the frames nest. */
  readonly depth: number;
  private level = 0;

  constructor(
    document: ProgramDocument,
    private readonly figures: Figures,
    private readonly isCompact: boolean,
  ) {
    this.comments(document.opening);
    for (const [index, declaration] of document.declarations.entries()) {
      this.comments([...shownAbove(declaration), ...(declaration.closing ?? [])]);
      this.add({
        kind: "declaration",
        index,
        declaration,
        lines: declaration.kind === "text" ? linesOf(declaration.text) : [""],
      });
    }
    if (this.rows.length > 0) this.add({ kind: "space" });
    for (const [index, { steps, closing }] of document.sentences.entries()) {
      if (index > 0) this.add({ kind: "sentence", index });
      this.list(steps, [index], 0, steps.length);
      this.comments(closing);
    }
    if (document.sentences.length === 0) this.list([], [0], 0, 0);
    Object.assign(found(this.taskRows.at(-1)), { isOpen: true, isFree: true });
    this.comments(document.closing);

    let top = MARGIN;
    for (const row of this.rows) {
      row.top = top;
      top += row.height = heightOf(row);
    }
    this.height = top + SPARE;
    this.depth = this.rows.reduce((most, row) => Math.max(most, row.depth), 0);
  }

  get taskRows(): TaskRow[] {
    return this.rows.filter((row) => row.kind === "tasks");
  }

  rowAt(y: number): Row | undefined {
    return this.rows.find((row) => row.top <= y && y < bottomOf(row));
  }

  /** A compact drawing has no row for some places. */
  rowFor(place: Place): TaskRow {
    const rows = this.taskRows;
    const exact = rows.findLast((row) => compare(row.place, place) === 0);
    return exact ?? rows.find((row) => compare(row.place, place) > 0) ?? found(rows.at(-1));
  }

  rowOf(path: Path): Row | undefined {
    return this.rows.find((row) => itemsOf(row).some((item) => compare(item.path, path) === 0));
  }

  /** Where a step for these tasks goes, so as to come after all that is drawn above the row for them. */
  placeFor(row: TaskRow, tasks: readonly number[]): Place {
    const shares = ({ figure }: Item): boolean =>
      tasks.length === 0 || tasks.some((task) => figure && involved(figure).has(task));
    const last = row.hoisted.findLast(shares);
    return last ? after(last.path) : row.place;
  }

  private add(content: Content): Row {
    const row = { ...content, top: 0, height: 0, depth: this.level };
    this.rows.push(row);
    return row;
  }

  private comments(comments: Comments = [], owner?: Item): void {
    const lines = comments.filter((line) => line !== null).map((line) => `#${line}`);
    if (lines.length > 0) this.add({ kind: "comment", lines: clipped(lines), owner });
  }

  private item(steps: Step[], list: Path, index: number): Item {
    const [step, path] = [found(steps[index]), [...list, index]];
    return { step, path, figure: this.figures.of(step), selects: [path] };
  }

  private list(steps: Step[], list: Path, from: number, to: number): void {
    this.add({ kind: "tasks", place: [...list, from], isOpen: from === to, isFree: from === to, hoisted: [] });
    for (let index = from; index < to;) {
      const item = this.item(steps, list, index);
      const end = endOfMeasurement(steps, index);
      if (end === undefined && isFigure(item.step)) {
        const run = [item];
        while (++index < to && isFigure(found(steps[index])) && endOfMeasurement(steps, index) === undefined) {
          run.push(this.item(steps, list, index));
        }
        this.run(run);
        continue;
      }
      this.comments(shownAbove(item.step), item);
      if (end !== undefined) this.measurement(steps, list, index, end);
      else if (isCompound(item.step)) this.frame(item, () => this.bodies(item, item.step as Compound));
      else if (item.step.kind === "text") this.add({ kind: "text", items: [item], lines: linesOf(item.step.text) });
      else this.add({ kind: "log", items: [item] });
      index = (end ?? index) + 1;
      this.add({ kind: "tasks", place: [...list, index], isOpen: false, hoisted: [] });
    }
  }

  /** Neighbouring steps that are drawn as figures. */
  private run(run: Item[]): void {
    const bands = this.isCompact ? pack(run, ({ figure }) => figure && involved(figure)) : run.map((item) => [item]);
    let hoisted: Item[] = [];
    for (const [nth, items] of bands.entries()) {
      const isOpen = items.some(hasArrows);
      const above = found(this.rows.at(-1)) as TaskRow;
      for (const item of items) this.comments(commentsOf(item.step), item);
      if (isOpen && this.rows.at(-1) !== above) this.add({ ...above, isOpen });
      else above.isOpen ||= isOpen;
      this.add({ kind: "figures", items, hasArrows: isOpen });

      const place = bands[nth + 1]?.[0]?.path ?? after(found(run.at(-1)).path);
      hoisted = [...hoisted, ...items].filter(({ path }) => indexOf(path) > indexOf(place));
      hoisted.sort((one, other) => compare(one.path, other.path));
      this.add({ kind: "tasks", place, isOpen, hoisted });
    }
  }

  private frame(item: Item, fill: () => void): void {
    this.level++;
    const first = this.add({ kind: "heading", items: [item] });
    const frame = { item, first, last: first };
    this.frames.push(frame);
    fill();
    const last = found(this.rows.at(-1));
    frame.last = last.kind === "tasks" && !last.isOpen ? last : this.add({ kind: "space" });
    this.level--;
  }

  private bodies(owner: Item, step: Compound): void {
    this.list(step.body.steps, [...owner.path, 0], 0, step.body.steps.length);
    this.comments(commentsAtEndOf(step.body), owner);
    if (step.kind !== "if" || !step.otherwise) return;
    this.add({ kind: "otherwise", owner });
    this.list(step.otherwise.steps, [...owner.path, 1], 0, step.otherwise.steps.length);
    this.comments(commentsAtEndOf(step.otherwise), owner);
  }

  private measurement(steps: Step[], list: Path, start: number, end: number): void {
    const selects = Array.from({ length: end - start + 1 }, (_, nth) => [...list, start + nth]);
    this.frame({ ...this.item(steps, list, start), selects }, () => {
      const log = this.item(steps, list, end);
      this.list(steps, list, start + 1, end);
      this.comments(commentsOf(log.step), log);
      this.add({ kind: "log", items: [log] });
    });
  }
}
