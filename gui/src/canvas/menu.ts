// A pop-up list of commands.

import { html, setChildren } from "../dom";
import { spelled } from "../widgets/shortcut";
import { appliesNow, execute, type Command, type Context } from "./commands";

/** Groups of commands, with a line between them. */
export type Groups = Command[][];

export class Menu {
  readonly element = html("div", { class: "canvas-menu", role: "menu", hidden: true, tabindex: -1 });
  private opener?: HTMLElement;

  constructor(private readonly context: Context) {
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      const stays = relatedTarget instanceof Node && this.element.contains(relatedTarget);
      if (!stays) this.close();
    });
  }

  /** Opens it under the button, or closes it if it is open there. */
  toggle(button: HTMLElement, groups: Groups): void {
    const { left, bottom } = button.getBoundingClientRect();
    if (this.opener === button) button.focus();
    else this.open(groups, left, bottom + 2, button);
  }

  open(groups: Groups, x: number, y: number, opener?: HTMLElement): void {
    const { element } = this;
    this.close();
    const entries = groups.flatMap((group, nth) => [
      nth > 0 && html("hr"),
      ...group.map((command) => this.entry(command)),
    ]);
    setChildren(element, ...entries);
    element.setAttribute("aria-label", opener?.textContent ?? "Commands");
    element.hidden = false;
    element.style.left = `${Math.max(Math.min(x, innerWidth - element.offsetWidth - 4), 4)}px`;
    element.style.top = `${Math.max(Math.min(y, innerHeight - element.offsetHeight - 4), 4)}px`;
    (this.enabled()[0] ?? element).focus();
    this.opener = opener;
    opener?.setAttribute("aria-expanded", "true");
  }

  private close(): void {
    this.element.hidden = true;
    this.opener?.setAttribute("aria-expanded", "false");
    this.opener = undefined;
  }

  private entry(command: Command): HTMLElement {
    const onclick = (): void => {
      this.context.sheet.element.focus({ preventScroll: true });
      execute(command, this.context);
    };
    return html(
      "button",
      {
        class: "quiet",
        role: "menuitem",
        tabindex: -1,
        disabled: !appliesNow(command, this.context.session),
        onclick,
        // Safari gives a clicked button no focus, which would close the menu before the click.
        onmousedown: (event) => event.preventDefault(),
      },
      command.name,
      html("span", { "aria-hidden": "true" }, command.keys && spelled(command.keys)),
    );
  }

  private enabled(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>("button:enabled")];
  }

  private onKey(event: KeyboardEvent): void {
    const entries = this.enabled();
    const now = entries.findIndex((entry) => entry === document.activeElement);
    const targets: Record<string, HTMLElement | undefined> = {
      ArrowDown: entries[(now + 1) % entries.length],
      ArrowUp: entries.at(now - 1),
      Home: entries[0],
      End: entries.at(-1),
      Escape: this.opener ?? this.context.sheet.element,
    };
    const target = targets[event.key];
    target?.focus();
    if (target) event.preventDefault();
  }
}
