// Brief messages at the foot of the page, and lasting ones at its head.

import { type Child, html, icon, setChildren } from "../dom";
import { capitalized, messageOf } from "../wording";
import { ICONS } from "./icons";

const LEAST_MS = 3000;
const MS_PER_CHARACTER = 50;

export const notices = html("div", { class: "notices", role: "status", "aria-label": "Notices" });
let timer: number | undefined;

export function notify(message: string): void {
  setChildren(notices, html("p", {}, capitalized(message)));
  clearTimeout(timer);
  timer = setTimeout(() => setChildren(notices), LEAST_MS + MS_PER_CHARACTER * message.length);
}

/** Starts the work, and tells the user if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => notify(messageOf(error)));
}

export class Banner {
  readonly element: HTMLElement;

  constructor(private readonly tone: "warning" | "error") {
    this.element = html("div", { class: `banner ${tone}`, role: "alert", hidden: true });
  }

  show(message: string, ...actions: Child[]): void {
    setChildren(this.element, icon(ICONS[this.tone]), html("span", {}, message), ...actions);
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
