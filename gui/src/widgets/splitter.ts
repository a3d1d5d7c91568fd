import { html } from "../dom";
import { preference, setPreference } from "../storage";

const LEAST_PERCENT = 15;
const KEY_STEP_PERCENT = 2;

/** A handle that sets `--NAME` of `frame` to the percentage of its width or height that lies before the handle. */
export function splitter(frame: HTMLElement, name: "columns" | "rows", label: string, usual: number): HTMLElement {
  const isUpright = name === "columns";
  const handle = html("div", {
    class: `splitter ${name}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": isUpright ? "vertical" : "horizontal",
    "aria-valuemin": LEAST_PERCENT,
    "aria-valuemax": 100 - LEAST_PERCENT,
  });

  let percent = usual;
  const place = (wanted: number) => {
    percent = Math.min(Math.max(wanted, LEAST_PERCENT), 100 - LEAST_PERCENT);
    frame.style.setProperty(`--${name}`, `${percent}%`);
    handle.setAttribute("aria-valuenow", percent.toFixed(0));
  };
  const keep = () => setPreference(name, percent.toFixed(1));
  place(Number(preference(name)) || usual);

  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    place(100 * (isUpright ? (clientX - left) / width : (clientY - top) / height));
  });
  handle.addEventListener("pointerup", keep);
  handle.addEventListener("dblclick", () => {
    place(usual);
    keep();
  });
  handle.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (direction === undefined) return;
    place(percent + direction * KEY_STEP_PERCENT);
    keep();
    event.preventDefault();
  });
  return handle;
}
