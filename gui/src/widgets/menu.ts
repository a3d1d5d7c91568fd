import { html, setChildren } from "../dom";
import { spelled } from "./shortcut";

export interface Command {
  label: string;
  keys?: string;
  /** For one of several choices. */
  isChosen?: () => boolean;
  run: () => void;
}

/** Makes `button` open a menu, in which a rule parts the groups. */
export function menu(button: HTMLButtonElement, groups: Command[][]): HTMLElement {
  const list = html("div", { class: "menu", role: "menu", hidden: true, tabindex: -1 });
  let items: HTMLElement[] = [];

  const close = () => {
    list.hidden = true;
    button.setAttribute("aria-expanded", "false");
  };
  const leave = () => {
    button.focus();
    close();
  };
  const itemFor = ({ label, keys, isChosen, run }: Command) => {
    const item = html(
      "button",
      {
        role: isChosen ? "menuitemradio" : "menuitem",
        "aria-checked": isChosen && String(isChosen()),
        tabindex: -1,
        onpointermove: () => item.focus(),
        onclick: () => {
          leave();
          run();
        },
      },
      label,
      keys && html("span", { class: "muted", "aria-hidden": "true" }, spelled(keys)),
    );
    return item;
  };
  const open = () => {
    const made = groups.map((group) => group.map(itemFor));
    items = made.flat();
    setChildren(list, ...made.flatMap((group, index) => [index > 0 && html("hr"), ...group]));
    list.hidden = false;
    list.classList.toggle("leftwards", button.getBoundingClientRect().left > innerWidth / 2);
    button.setAttribute("aria-expanded", "true");
    items[0]?.focus();
  };

  list.addEventListener("keydown", (event) => {
    const at = items.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  });
  button.setAttribute("aria-haspopup", "menu");
  button.addEventListener("click", () => (list.hidden ? open() : close()));
  close();

  const holder = html("div", { class: "menu-holder" }, button, list);
  holder.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && holder.contains(relatedTarget))) close();
  });
  return holder;
}
