import { html } from "../dom";
import type { Cell } from "../signal";

/** A row of tabs that shows and sets `chosen`. Each has a name, which is also its label. */
export function tabs<Name extends string>(label: string, names: readonly Name[], chosen: Cell<Name>): HTMLElement {
  const buttons = names.map((name) => html("button", { role: "tab", onclick: () => (chosen.value = name) }, name));
  chosen.follow((value) => {
    buttons.forEach((button, index) => {
      button.setAttribute("aria-selected", String(names[index] === value));
      button.tabIndex = names[index] === value ? 0 : -1;
    });
  });
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step === undefined) return;
    const next = buttons.at((names.indexOf(chosen.value) + step) % names.length);
    next?.click();
    next?.focus();
    event.preventDefault();
  };
  return html("div", { class: "tabs", role: "tablist", "aria-label": label, onkeydown }, ...buttons);
}
