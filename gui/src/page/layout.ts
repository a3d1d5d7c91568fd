// Where the panes are: side by side in a wide window, and one at a time in a narrow one.

import { html } from "../dom";
import { Cell } from "../signal";
import { iconButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";
import { splitter } from "../widgets/splitter";
import { tabs } from "../widgets/tabs";

const OUTPUTS = ["Preview", "Results"] as const;
const VIEWS = ["Canvas", "Text", ...OUTPUTS] as const;
type View = (typeof VIEWS)[number];

/** The width that the stage and the side panel need to stand side by side. */
const LEAST_PIXELS_SIDE_BY_SIDE = 700;

export interface Panes {
  editor: HTMLElement;
  preview: HTMLElement;
  previewTools: HTMLElement;
  results: HTMLElement;
}

/** Room for the side panel and 16 tasks, if the window can spare it. */
function usualCanvasPercent(): number {
  const PIXELS = 830;
  const [LEAST, MOST] = [52, 63];
  const hasRoomForBoth = (MOST / 100) * innerWidth > LEAST_PIXELS_SIDE_BY_SIDE + 20;
  return hasRoomForBoth ? Math.min(Math.max((100 * PIXELS) / innerWidth, LEAST), MOST) : LEAST;
}

/** In a slim pane, the side panel goes under the stage. */
function canvasPane(stage: HTMLElement, panel: HTMLElement): HTMLElement {
  const pane = html("section", { class: "pane canvas-pane", "aria-label": "Canvas" }, stage, panel);
  new ResizeObserver(() => pane.classList.toggle("slim", pane.clientWidth < LEAST_PIXELS_SIDE_BY_SIDE)).observe(pane);
  return pane;
}

export class Layout {
  readonly stage = html("div", { class: "stage" });
  readonly panel = html("aside", { class: "side-panel", "aria-label": "Side panel" });
  readonly element = html("main", { class: "panes" });
  readonly viewTabs: HTMLElement;

  private readonly view = new Cell<View>("Canvas");
  private readonly output = new Cell<(typeof OUTPUTS)[number]>("Preview");
  private readonly isEnlarged = new Cell(false);
  /** In the order in which the keyboard visits them. */
  private readonly stops: [HTMLElement, () => View][];

  constructor({ editor, preview, previewTools, results }: Panes) {
    const enlarge = iconButton(ICONS.enlarge, "Enlarge", () => (this.isEnlarged.value = !this.isEnlarged.value));
    enlarge.classList.add("enlarge");
    const outputTabs = tabs("Preview or results", OUTPUTS, this.output);
    const bar = html("div", { class: "bar" }, outputTabs, html("span", { class: "spring" }), previewTools, enlarge);
    const output = html(
      "section",
      { class: "pane output-pane", "aria-label": "Preview and results" },
      bar,
      preview,
      results,
    );
    this.element.append(
      canvasPane(this.stage, this.panel),
      splitter(this.element, "columns", "Width of the canvas", usualCanvasPercent()),
      editor,
      splitter(this.element, "rows", "Height of the editor", 48),
      output,
    );
    this.viewTabs = html("nav", { class: "views" }, tabs("View", VIEWS, this.view));
    this.stops = [
      [this.stage, () => "Canvas"],
      [this.panel, () => "Canvas"],
      [editor, () => "Text"],
      [output, () => this.output.value],
    ];

    this.view.follow((view) => {
      this.element.dataset.view = view;
      if (view === "Preview" || view === "Results") this.output.value = view;
    });
    this.output.follow((chosen) => {
      preview.hidden = previewTools.hidden = chosen !== "Preview";
      results.hidden = chosen !== "Results";
    });
    this.output.changed.listen((chosen) => (this.view.value = chosen));
    this.isEnlarged.follow((isEnlarged) => {
      this.element.classList.toggle("enlarged", isEnlarged);
      enlarge.setAttribute("aria-pressed", String(isEnlarged));
    });
  }

  show(view: View): void {
    this.view.value = view;
    if (view === "Canvas") this.isEnlarged.value = false;
  }

  /** Moves the keyboard to the next pane that can take it, or the one before. */
  focusPane(direction: 1 | -1): void {
    const { stops } = this;
    const at = stops.findIndex(([pane]) => pane.contains(document.activeElement));
    const start = at < 0 && direction < 0 ? 0 : at;
    for (let step = 1; step <= stops.length; step++) {
      const stop = stops.at((start + direction * step) % stops.length);
      if (!stop) continue;
      const [pane, view] = stop;
      this.show(view());
      const mainParts = pane.querySelectorAll<HTMLElement>("[contenteditable=true], [tabindex='0']:not(button)");
      for (const target of [...mainParts, ...pane.querySelectorAll<HTMLElement>("input, select, textarea, button")]) {
        target.focus();
        if (document.activeElement === target) return;
      }
    }
  }
}
