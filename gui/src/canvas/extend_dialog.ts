// Offers the rules that would carry some arrows on over all tasks, and shows each on the sheet before it is chosen.

import type { Arrow, Rule } from "../api/drawing";
import { html, icon, setChildren } from "../dom";
import { asArrows, customised, extend } from "../edits/extend";
import { found, keyOf, type Path } from "../edits/paths";
import { arrowsToExtend } from "./commands";
import { messageOf, type Session } from "./session";
import type { Sheet } from "./sheet";

export class ExtendDialog {
  private readonly rules = html("div", { class: "rules" });
  private readonly note = html("p", { role: "status" });
  private readonly period = html("input", {
    type: "number",
    min: 1,
    placeholder: "any",
    oninput: () => void this.ask(),
  });
  readonly element = html(
    "div",
    { class: "extend", role: "dialog", "aria-label": "Extend to all tasks", hidden: true, tabindex: -1 },
    html(
      "header",
      {},
      html("b", {}, "Extend to all tasks"),
      html("label", { title: "The arrows repeat every so many tasks" }, "Period", this.period),
      html(
        "button",
        { class: "quiet", "aria-label": "Close", onclick: () => this.close() },
        icon("M4 4l8 8M12 4l-8 8"),
      ),
    ),
    this.rules,
    this.note,
  );

  private paths: Path[] = [];
  /** The question whose answer is shown or awaited. */
  private asked = "";

  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
  ) {
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    session.onChange(() => {
      if (this.element.hidden) return;
      const isSameChoice = arrowsToExtend(session)?.map(keyOf).join() === this.paths.map(keyOf).join();
      if (session.reading.stale || !isSameChoice) this.close();
      else void this.ask();
    });
  }

  open(paths: Path[]): void {
    this.paths = paths;
    this.period.value = this.asked = "";
    this.element.hidden = false;
    this.element.focus();
    void this.ask();
  }

  private close(): void {
    if (this.element.contains(document.activeElement)) this.sheet.element.focus({ preventScroll: true });
    this.element.hidden = true;
    this.asked = "";
    this.list([], "");
  }

  private async ask(): Promise<void> {
    const { figures, document: program, reading, workspace } = this.session;
    const sends = found(asArrows(program, this.paths));
    const arrows = sends.flatMap((send): Arrow[] => figures.of(send)?.arrows ?? []);
    const period = this.period.value === "" ? undefined : this.period.valueAsNumber;
    const question = JSON.stringify([figures.areCurrent, arrows, period, reading.tasks]);
    if (question === this.asked) return;
    this.asked = question;
    const obstacle = [
      !figures.areCurrent && "Working out the arrows…",
      arrows.length < sends.length && "Some of these arrows name a task that is not there.",
      !this.period.validity.valid && "The period is a whole number of tasks.",
    ].find((text) => text !== false);
    if (obstacle) {
      this.list([], obstacle);
      return;
    }
    try {
      const rules = await workspace.extend(arrows, period);
      const differ =
        customised(sends).length > 1 ? "The messages differ: all will be like the first one that you changed." : "";
      if (question === this.asked)
        this.list(rules, rules.length > 0 ? differ : "No rule fits. Try a period, or other arrows.");
    } catch (error) {
      if (question === this.asked) this.list([], messageOf(error));
    }
  }

  private list(rules: Rule[], note: string): void {
    if (this.rules.contains(document.activeElement)) this.element.focus();
    setChildren(this.rules, ...rules.map((rule) => this.button(rule)));
    this.note.textContent = note;
    this.sheet.showGhost(rules[0] && { paths: this.paths, arrows: rules[0].arrows });
    if (document.activeElement === this.element) this.rules.querySelector("button")?.focus();
  }

  private button(rule: Rule): HTMLElement {
    const { session, paths } = this;
    const button: HTMLElement = html(
      "button",
      {
        class: "quiet",
        onfocus: () => this.sheet.showGhost({ paths, arrows: rule.arrows }),
        onpointermove: () => button.focus({ preventScroll: true }),
        onclick: () => {
          this.close();
          session.perform(() => session.apply((document) => extend(document, paths, rule)));
        },
      },
      html("b", {}, rule.name),
      html("code", { title: rule.formula }, rule.formula),
      html("span", {}, `${rule.arrows.length} arrows${rule.asynchronous ? ", async" : ""}`),
    );
    return button;
  }

  private onKey(event: KeyboardEvent): void {
    const { target, key } = event;
    if (key === "Escape") this.close();
    else if ((key === "ArrowDown" || key === "ArrowUp") && target instanceof Element && this.rules.contains(target)) {
      const next = key === "ArrowDown" ? target.nextElementSibling : target.previousElementSibling;
      if (next instanceof HTMLElement) next.focus();
    } else if (key === "Enter" && target === this.period) this.rules.querySelector("button")?.focus();
    else return;
    event.preventDefault();
  }
}
