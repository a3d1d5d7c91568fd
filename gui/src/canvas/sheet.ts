// The drawing as a scrolling element. Only the tasks scroll sideways: the words stay.

import { html, setChildren, svg } from "../dom";
import { Columns, RADIUS } from "./columns";
import { bottomOf, Layout, middleOf, type Row } from "./layout";
import { overlayShapes, type Overlay, type Point } from "./overlay";
import { Painter, type Ghost } from "./painter";
import type { Session } from "./session";
import type { View } from "./shapes";

const OVERSCAN = 120;
const PAPER_WIDTH = 680;

function fit(paper: HTMLElement, { height }: Layout, { width, gutter }: Columns): void {
  paper.style.width = `${width}px`;
  paper.style.height = `${height}px`;
  paper.style.setProperty("--gutter", `${gutter}px`);
}

export class Sheet {
  readonly element: HTMLElement;
  layout: Layout;
  view: View = { columns: new Columns(1, PAPER_WIDTH, 0), tasks: [] };
  private overlay: Overlay = {};
  private ghost?: Ghost;
  /** Noted when it changes, since asking the element would have the whole page laid out at each keystroke. */
  private readonly port = { left: 0, top: 0, width: 0, height: 0 };

  private readonly painter: Painter;
  private readonly paper: HTMLElement;
  private readonly picture: SVGElement;
  private readonly gesture = svg("g");
  private readonly rubberBand = html("div", { class: "rubber-band", hidden: true });

  constructor(private readonly session: Session) {
    this.layout = new Layout(session.document, session.figures, session.isCompact);
    this.painter = new Painter(session);
    this.picture = svg("svg", { "aria-hidden": "true" }, this.painter.shapes, this.gesture);
    this.paper = html("div", { class: "paper" }, this.painter.words, this.picture, this.rubberBand);
    this.element = html(
      "div",
      { class: "sheet", tabindex: 0, role: "application", "aria-label": "Drawing" },
      this.paper,
    );
    this.element.addEventListener("scroll", () => {
      this.notePort();
      this.draw();
    });
    new ResizeObserver(() => {
      this.notePort();
      this.update();
    }).observe(this.element);
  }

  get columns(): Columns {
    return this.view.columns;
  }

  update(hasMoved = false): void {
    const { session, paper, port } = this;
    this.layout = new Layout(session.document, session.figures, session.isCompact);
    this.view = { columns: new Columns(session.reading.tasks, port.width, this.layout.depth), tasks: [] };
    fit(paper, this.layout, this.columns);
    this.painter.words.style.width = `${port.width}px`;
    paper.classList.toggle("stale", session.reading.stale);
    paper.classList.toggle("provisional", !session.figures.areCurrent);
    delete this.overlay.hover;
    if (hasMoved) this.bringIntoView();
    this.draw();
  }

  /** All of the drawing, at the width of a page. */
  forPrint(): HTMLElement {
    const { layout, session } = this;
    const columns = new Columns(session.reading.tasks, PAPER_WIDTH, layout.depth);
    const painter = new Painter(session);
    painter.paint({
      layout,
      columns,
      tasks: columns.between(0, columns.width),
      top: 0,
      bottom: layout.height,
      selected: [],
    });
    const paper = html("div", { class: "paper" }, painter.words, svg("svg", {}, painter.shapes));
    fit(paper, layout, columns);
    paper.style.zoom = String(PAPER_WIDTH / columns.width);
    return html("div", { class: "sheet" }, paper);
  }

  show(overlay: Overlay): void {
    const { session, rubberBand } = this;
    this.overlay = overlay;
    setChildren(
      this.gesture,
      ...overlayShapes(this.view, overlay, session, session.place && this.layout.rowFor(session.place)),
    );
    rubberBand.hidden = !overlay.band;
    if (!overlay.band) return;
    const [one, other] = overlay.band;
    rubberBand.style.inset = `${Math.min(one.y, other.y)}px auto auto ${Math.min(one.x, other.x)}px`;
    rubberBand.style.width = `${Math.abs(one.x - other.x)}px`;
    rubberBand.style.height = `${Math.abs(one.y - other.y)}px`;
  }

  showGhost(ghost: Ghost | undefined): void {
    this.ghost = ghost;
    this.draw();
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.paper.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The tasks that have scrolled under the captions cannot be pointed at. */
  isInGutter({ x }: Point): boolean {
    return x - this.port.left < this.columns.gutter;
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

  private notePort(): void {
    const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = this.element;
    Object.assign(this.port, { left, top, width, height });
  }

  private bringIntoView(): void {
    const { port, columns, session } = this;
    const row = session.place ? this.layout.rowFor(session.place) : session.head && this.layout.rowOf(session.head);
    if (!row || this.overlay.band) return;
    const within = (now: number, least: number, most: number): number => Math.min(Math.max(now, least), most);
    const x = columns.xOf(session.task);
    const top = within(port.top, bottomOf(row) + 40 - port.height, Math.max(row.top - 14, 0));
    const left = session.place
      ? within(port.left, x + 32 - port.width, x - columns.gutter - columns.radius)
      : port.left;
    if (top === port.top && left === port.left) return;
    this.element.scrollTo(left, top);
    this.notePort();
  }

  private draw(): void {
    const { layout, columns, port, ghost } = this;
    // The drawing may have shrunk before the browser has scrolled back.
    const top = Math.max(Math.min(port.top, layout.height - port.height), 0);
    const left = Math.min(port.left, columns.width - port.width);
    const [start, end] = [left + columns.gutter - 2, left + port.width - columns.rightOf(layout.depth) - 1];
    this.view = { columns, tasks: columns.between(start - 40, end + 40) };
    this.picture.style.clipPath = columns.width > port.width ? `inset(0 ${columns.width - end}px 0 ${start}px)` : "";
    const bottom = top + port.height + OVERSCAN;
    this.painter.paint({ ...this.view, layout, top: top - OVERSCAN, bottom, selected: this.session.paths, ghost });
    this.show(this.overlay);
  }
}
