// Shows the diagram, zooms it, and says which lines a mark comes from.

import { html, setChildren } from "../dom";
import { iconButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";

const ZOOM_STEP = 1.25;
const LEAST_SCALE = 0.05;
const MOST_SCALE = 12;
/** A fitted diagram is no larger, so that its text is about as large as the page's. */
const MOST_FITTED_SCALE = 1.35;
const MARGIN = 8;

export class Viewer {
  readonly element = html("div", { class: "viewer", tabindex: 0, role: "group", "aria-label": "Space-time diagram" });
  readonly controls: HTMLElement;
  private picture?: SVGSVGElement;
  private zoom: number | "width" | "whole" = "width";
  /** Measured only when it changes, since measuring lays out the whole page. */
  private room = { width: 0, height: 0 };

  constructor(showLines: (first: number, last: number) => void) {
    const actions = {
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      w: () => this.setZoom("width"),
      "0": () => this.setZoom("whole"),
    };
    this.controls = html(
      "div",
      { class: "zoom" },
      iconButton(ICONS.minus, "Zoom out", actions["-"], "-"),
      iconButton(ICONS.plus, "Zoom in", actions["+"], "+"),
      iconButton(ICONS.fit, "Fit the width", actions.w, "W"),
      iconButton(ICONS.whole, "Fit the whole diagram", actions["0"], "0"),
    );

    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
      actions[event.key as keyof typeof actions]();
      event.preventDefault();
    });
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 300), event);
    };
    this.element.addEventListener("wheel", onWheel, { passive: false });
    this.element.addEventListener("click", ({ target }) => {
      const { line, lastLine = line } = (target as Element).closest<SVGElement>("[data-line]")?.dataset ?? {};
      if (line !== undefined) showLines(Number(line), Number(lastLine));
    });
    new ResizeObserver(() => {
      this.room = { width: this.element.clientWidth - 2 * MARGIN, height: this.element.clientHeight - 2 * MARGIN };
      this.resize();
    }).observe(this.element);
  }

  get hasPicture(): boolean {
    return this.picture !== undefined;
  }

  show(picture: SVGSVGElement | undefined): void {
    this.picture = picture;
    this.resize();
    this.controls.hidden = !picture;
    setChildren(this.element, picture);
  }

  private get scale(): number {
    if (typeof this.zoom === "number") return this.zoom;
    const { width = 1, height = 1 } = this.picture?.viewBox.baseVal ?? {};
    const toFit = Math.min(this.room.width / width, this.zoom === "whole" ? this.room.height / height : Infinity);
    return Math.max(0, Math.min(toFit, MOST_FITTED_SCALE));
  }

  private resize(): void {
    if (!this.picture) return;
    const { width, height } = this.picture.viewBox.baseVal;
    this.picture.style.width = `${Math.floor(width * this.scale)}px`;
    this.picture.style.height = `${Math.floor(height * this.scale)}px`;
  }

  private setZoom(zoom: typeof this.zoom): void {
    this.zoom = zoom;
    this.resize();
  }

  /** What is under the pointer, or else in the middle, stays there. */
  private zoomBy(factor: number, pointer?: MouseEvent): void {
    if (!this.picture) return;
    const frame = this.element.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.left + frame.width / 2;
    const y = pointer?.clientY ?? frame.top + frame.height / 2;
    const before = this.picture.getBoundingClientRect();
    this.setZoom(Math.min(Math.max(this.scale * factor, LEAST_SCALE), MOST_SCALE));
    const after = this.picture.getBoundingClientRect();
    const ratio = after.width / before.width;
    this.element.scrollBy(after.left + (x - before.left) * ratio - x, after.top + (y - before.top) * ratio - y);
  }
}
