import { html } from "../dom";
import { isTaskCount, MOST_TASKS } from "../program/settings";
import type { Cell } from "../signal";
import { notify } from "../widgets/notice";

const SLIDER_END = 64;

/** A slider for the usual counts, and a field for any. */
export function taskCount(tasks: Cell<number>): HTMLElement {
  const slider = html("input", { type: "range", min: 1, max: SLIDER_END, "aria-label": "Task count" });
  const field = html("input", { id: "task-count", type: "number", min: 1, max: MOST_TASKS });
  const show = () => {
    slider.valueAsNumber = tasks.value;
    if (field.valueAsNumber !== tasks.value) field.valueAsNumber = tasks.value;
    field.removeAttribute("aria-invalid");
  };
  tasks.follow(show);

  slider.addEventListener("input", () => (tasks.value = slider.valueAsNumber));
  field.addEventListener("input", () => {
    field.setAttribute("aria-invalid", String(!isTaskCount(field.valueAsNumber)));
    if (isTaskCount(field.valueAsNumber)) tasks.value = field.valueAsNumber;
  });
  field.addEventListener("change", () => {
    if (!isTaskCount(field.valueAsNumber)) notify(`The studio takes 1 to ${MOST_TASKS} tasks.`);
    show();
  });
  return html("div", { class: "task-count" }, html("label", { for: field.id, class: "muted" }, "Tasks"), slider, field);
}
