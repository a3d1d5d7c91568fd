// Draws the rows. Only what is in view has elements, and only the tasks scroll sideways: the words stay.

import type { Arrow } from "../api/drawing";
import { html, setChildren, svg, type Child } from "../dom";
import { isSame, isWithin, keyOf, type Path } from "../edits/paths";
import { Columns, RADIUS } from "./columns";
import { isSelected, labelsOf } from "./labels";
import { bottomOf, itemsOf, Layout, middleOf, type FigureRow, type Row, type TaskRow } from "./layout";
import type { Session } from "./session";
import { arrowShapes, familyOf, memberShapes, styleOf, taskShape, type Window } from "./shapes";

const OVERSCAN = 200;
const PAPER_WIDTH = 680;
/** From one open row of tasks to the next. */
const ARROW_HEIGHT = 64;

export interface Point {
  x: number;
  y: number;
}

/** What is shown for the length of a gesture. */
export interface Overlay {
  hover?: { row: TaskRow; task?: number };
  draft?: { row: TaskRow; senders: number[]; receiver: number };
  band?: [Point, Point];
  drop?: TaskRow;
}

export class Sheet {
  readonly element: HTMLElement;
  layout: Layout;
  columns: Columns;
  private overlay: Overlay = {};
  /** Shown at the first of the steps, in place of their own arrows. */
  private ghost?: { paths: Path[]; arrows: Arrow[] };
  view: Window;
  private isPrinting = false;

  private readonly words = html("div", { class: "words" });
  private readonly shapes = svg("g", { class: "shapes" });
  private readonly gesture = svg("g", { class: "gesture" });
  private readonly picture = svg("svg", { "aria-hidden": "true" }, this.shapes, this.gesture);
  private readonly rubberBand = html("div", { class: "rubber-band", hidden: true });
  readonly paper = html("div", { class: "paper" }, this.words, this.picture, this.rubberBand);

  constructor(private readonly session: Session) {
    this.element = html(
      "div",
      { class: "sheet", tabindex: 0, role: "application", "aria-label": "Drawing", onscroll: () => this.draw() },
      this.paper,
    );
    this.layout = new Layout(session.document, session.figures, session.isCompact);
    this.columns = new Columns(1, PAPER_WIDTH, 0);
    this.view = { columns: this.columns, tasks: [] };
    new ResizeObserver(() => this.update()).observe(this.element);
  }

  update(hasMoved = false): void {
    const { session, paper } = this;
    this.layout = new Layout(session.document, session.figures, session.isCompact);
    paper.style.height = `${this.layout.height}px`;
    const viewWidth = this.isPrinting ? PAPER_WIDTH : this.element.clientWidth;
    this.columns = new Columns(session.reading.tasks, viewWidth, this.layout.depth);
    const { width, gutter } = this.columns;
    paper.style.width = `${width}px`;
    paper.style.setProperty("--gutter", `${gutter}px`);
    paper.style.setProperty("--print-scale", String(PAPER_WIDTH / width));
    this.words.style.width = `${this.isPrinting ? width : viewWidth}px`;
    paper.classList.toggle("stale", session.reading.stale);
    paper.classList.toggle("provisional", !session.figures.areCurrent);
    delete this.overlay.hover;
    if (hasMoved) this.bringIntoView();
    this.draw();
  }

  /** All of the drawing, at the width of a page. */
  forPrint(): HTMLElement {
    const { scrollLeft, scrollTop } = this.element;
    this.isPrinting = true;
    this.update();
    const copy = html("div", { class: "sheet" }, this.paper.cloneNode(true));
    this.isPrinting = false;
    this.update();
    this.element.scrollTo(scrollLeft, scrollTop);
    return copy;
  }

  show(overlay: Overlay): void {
    this.overlay = overlay;
    this.drawOverlay();
  }

  showGhost(paths: Path[], arrows: Arrow[] | undefined): void {
    this.ghost = arrows && { paths, arrows };
    this.draw();
  }

  pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = this.paper.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The tasks that have scrolled under the captions cannot be pointed at. */
  isInGutter({ x }: Point): boolean {
    return x - this.element.scrollLeft < this.columns.gutter;
  }

  /** A gap whose tasks are shown reaches as far as they do. */
  rowAt(point: Point): Row | undefined {
    const { place } = this.session;
    const shown = [this.overlay.hover?.row, place && this.layout.rowFor(place)];
    const isOnTask = !this.isInGutter(point) && this.columns.taskAt(point.x) !== undefined;
    return (
      shown.find((row) => isOnTask && row && Math.abs(point.y - middleOf(row)) <= RADIUS) ?? this.layout.rowAt(point.y)
    );
  }

  private bringIntoView(): void {
    const { element, columns, session } = this;
    const row = session.place ? this.layout.rowFor(session.place) : session.head && this.layout.rowOf(session.head);
    if (!row || this.overlay.band) return;
    const within = (now: number, least: number, most: number): number => Math.min(Math.max(now, least), most);
    element.scrollTop = within(element.scrollTop, bottomOf(row) + 40 - element.clientHeight, Math.max(row.top - 14, 0));
    if (!session.place) return;
    const x = columns.xOf(session.task);
    element.scrollLeft = within(element.scrollLeft, x + 20 - element.clientWidth, x - columns.gutter - RADIUS);
  }

  private draw(): void {
    const { layout, columns, session, isPrinting } = this;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const isInView = (first: Row, last = first): boolean =>
      isPrinting || (bottomOf(last) >= scrollTop - OVERSCAN && first.top <= scrollTop + clientHeight + OVERSCAN);
    const [left, right] = isPrinting ? [0, columns.width] : [scrollLeft + columns.gutter, scrollLeft + clientWidth];
    this.view = { columns, tasks: columns.between(left - 40, right + 40) };
    const isClipped = !isPrinting && columns.width > clientWidth;
    this.picture.style.clipPath = isClipped ? `inset(0 0 0 ${left - 4}px)` : "";

    const box = (className: string, first: Row, last: Row, ...children: Child[]): HTMLElement => {
      const element = html("div", { class: className }, ...children);
      element.style.inset = `${first.top}px ${columns.rightOf(first.depth)}px auto ${columns.leftOf(first.depth)}px`;
      element.style.setProperty("--left", `${columns.leftOf(first.depth)}px`);
      element.style.height = `${bottomOf(last) - first.top}px`;
      return element;
    };
    const frames = layout.frames
      .filter(({ first, last }) => isInView(first, last))
      .map(({ item, first, last }) => {
        const isChosen = !isPrinting && item.selects.every((path) => isSelected(session, path));
        return box(`frame ${familyOf(item.step)}${isChosen ? " selected" : ""}`, first, last);
      });
    const words: HTMLElement[] = [];
    const shapes: Child[] = [this.lifelines()];
    for (const [index, row] of layout.rows.entries()) {
      if (!isInView(row)) continue;
      const element = box(
        `row ${row.kind}-row${!isPrinting && this.isLit(row) ? " selected" : ""}`,
        row,
        row,
        ...labelsOf(row, session),
      );
      if (row.kind === "tasks") element.dataset.place = keyOf(row.place);
      words.push(element);
      if (row.kind === "figures") shapes.push(...this.figures(row, index));
      if (row.kind === "tasks" && row.isOpen) shapes.push(this.tasks(row, index));
    }
    setChildren(this.words, ...frames, ...words);
    setChildren(this.shapes, ...shapes);
    this.drawOverlay();
  }

  /** The steps in a selected frame are not lit one by one. */
  private isLit(row: Row): boolean {
    const isChosen = (path: Path): boolean => this.session.paths.some((some) => isSame(some, path));
    const isInChosenMeasurement = (path: Path): boolean =>
      this.layout.frames.some(
        ({ item }) =>
          item.selects.length > 1 && item.selects.some((some) => isWithin(path, some)) && item.selects.every(isChosen),
      );
    const items = itemsOf(row);
    return items.length > 0 && items.every(({ path }) => isChosen(path) && !isInChosenMeasurement(path));
  }

  private lifelines(): SVGElement {
    const stretches: { top: number; bottom: number }[] = [];
    const { rows } = this.layout;
    for (const [index, row] of rows.entries()) {
      const [above, below] = [rows[index - 1], rows[index + 1]];
      if (row.kind !== "figures" || !above || !below) continue;
      const top = above.kind === "tasks" ? middleOf(above) : row.top;
      const last = stretches.at(-1);
      if (last?.bottom === top) last.bottom = middleOf(below);
      else stretches.push({ top, bottom: middleOf(below) });
    }
    const { scrollTop, clientHeight } = this.element;
    const lines = stretches
      .filter(
        ({ top, bottom }) =>
          this.isPrinting || (bottom >= scrollTop - OVERSCAN && top <= scrollTop + clientHeight + OVERSCAN),
      )
      .flatMap(({ top, bottom }) => this.view.tasks.map((task) => `M${this.columns.xOf(task)} ${top}V${bottom}`));
    return svg("path", { class: "lifelines", d: lines.join("") });
  }

  /** Those of the row's steps that are drawn as arrows, with the ghost standing in for its own. */
  private arrowsIn(row: Row | undefined): { arrows: Arrow[]; style: string }[] {
    return (row?.kind === "figures" ? row.items : []).flatMap(({ step, path, figure }) => {
      const nth = this.ghost?.paths.findIndex((some) => isSame(some, path)) ?? -1;
      if (this.ghost && nth >= 0) return nth === 0 ? [{ arrows: this.ghost.arrows, style: "ghost" }] : [];
      const style = `${styleOf(step, figure)}${!this.isPrinting && isSelected(this.session, path) ? " selected" : ""}`;
      return figure && figure.arrows.length > 0 ? [{ arrows: figure.arrows, style }] : [];
    });
  }

  private figures(row: FigureRow, index: number): Child[] {
    const [above = row, below = row] = [this.layout.rows[index - 1], this.layout.rows[index + 1]];
    return [
      ...this.arrowsIn(row).map(({ arrows, style }) =>
        arrowShapes(this.view, arrows, middleOf(above), middleOf(below), style),
      ),
      ...row.items.map(
        ({ step, figure }) => figure && !("peers" in step) && memberShapes(this.view, step, figure, middleOf(row)),
      ),
    ];
  }

  private tasks(row: TaskRow, index: number): SVGElement {
    const busy = new Set<number>();
    for (const { arrows } of this.arrowsIn(this.layout.rows[index - 1])) for (const [, to] of arrows) busy.add(to);
    for (const { arrows } of this.arrowsIn(this.layout.rows[index + 1])) for (const [from] of arrows) busy.add(from);
    const circles = this.view.tasks.map((task) =>
      taskShape(this.columns, task, middleOf(row), busy.has(task) ? "busy" : ""),
    );
    return svg("g", { class: "tasks", "data-place": keyOf(row.place) }, ...circles);
  }

  private drawOverlay(): void {
    const { session, columns, view } = this;
    const { hover, band, drop } = this.overlay;
    const cursor = session.place && this.layout.rowFor(session.place);
    const typed = cursor &&
      session.sender !== undefined && { row: cursor, senders: [session.sender], receiver: session.task };
    const draft = this.overlay.draft ?? typed;
    const circle = (row: Row, task: number, className: string, drop = 0): SVGElement =>
      taskShape(columns, task, middleOf(row) + drop, className);
    const rule = (row: Row, className: string): SVGElement =>
      svg("path", {
        class: className,
        d: `M${columns.gutter - 4} ${middleOf(row)}H${columns.xOf(columns.count - 1) + RADIUS + 6}`,
      });

    const shapes: Child[] = [drop && rule(drop, "caret drop"), cursor && rule(cursor, "caret")];
    for (const row of new Set([hover?.row, cursor, draft ? draft.row : undefined])) {
      if (row && (!row.isOpen || row === cursor)) shapes.push(...view.tasks.map((task) => circle(row, task, "shown")));
    }
    if (hover?.task !== undefined) shapes.push(circle(hover.row, hover.task, "hovered"));
    if (cursor) {
      shapes.push(...session.picked.map((task) => circle(cursor, task, "picked")));
      shapes.push(
        svg("circle", { class: "focus", cx: columns.xOf(session.task), cy: middleOf(cursor), r: columns.radius + 3 }),
      );
    }
    if (draft) {
      const { row, senders, receiver } = draft;
      const arrows = senders.filter((sender) => sender !== receiver).map((sender): Arrow => [sender, receiver]);
      shapes.push(...senders.map((task) => circle(row, task, "picked")));
      if (arrows.length > 0) {
        shapes.push(arrowShapes(view, arrows, middleOf(row), middleOf(row) + ARROW_HEIGHT, "draft"));
        shapes.push(circle(row, receiver, "hovered", ARROW_HEIGHT));
      }
    }
    setChildren(this.gesture, ...shapes);

    this.rubberBand.hidden = !band;
    if (!band) return;
    const [one, other] = band;
    this.rubberBand.style.inset = `${Math.min(one.y, other.y)}px auto auto ${Math.min(one.x, other.x)}px`;
    this.rubberBand.style.width = `${Math.abs(one.x - other.x)}px`;
    this.rubberBand.style.height = `${Math.abs(one.y - other.y)}px`;
  }
}
