// The side panel: shows a form, and keeps its elements from one update to the next.

import { html, setChildren } from "../dom";
import { Field, type Editor } from "./field";
import type { Form, Line, Section } from "./form";
import "./inspector.css";
import { arrange, Cache } from "./reuse";

export class Inspector {
  private readonly heading = html("h2", { class: "bar" });
  private readonly problems = html("div", { class: "problems" });
  private readonly body = html("div", { class: "sections", tabindex: -1 });
  private readonly elements = new Cache<HTMLElement>();
  private readonly fields = new Cache<Field>();
  /** The sections that the user opened or closed, which stay so for other steps. */
  private readonly opened = new Map<string, boolean>();

  constructor(
    panel: HTMLElement,
    private readonly editor: Editor,
    leave: () => void,
  ) {
    const onkeydown = (event: KeyboardEvent): void => {
      if (event.key === "Escape") leave();
    };
    setChildren(panel, html("div", { class: "inspector", onkeydown }, this.heading, this.problems, this.body));
  }

  show(form: Form): void {
    const hadFocus = this.body.contains(document.activeElement);
    if (this.heading.textContent !== form.title) this.heading.textContent = form.title;
    setChildren(
      this.problems,
      ...form.problems.map(({ severity, message }) => html("p", { class: severity }, message)),
    );
    arrange(
      this.body,
      form.sections.map((section) => this.section(`${form.subject}/${section.title}`, section)),
    );
    this.elements.sweep();
    this.fields.sweep();
    if (hadFocus && !this.body.contains(document.activeElement)) this.body.focus({ preventScroll: true });
  }

  /** The first field, or the first of the section with this title. */
  focus(title?: string): void {
    const sections = [...this.body.querySelectorAll("details")];
    const section = sections.find((some) => title === undefined || some.getAttribute("aria-label") === title);
    if (!section) return;
    section.open = true;
    const input = section.querySelector<HTMLElement>("input, select, textarea, button");
    input?.focus();
    if (input instanceof HTMLInputElement) input.select();
  }

  private section(key: string, { title, lines, note, folded }: Section): HTMLElement {
    const details = this.elements.get(key, () =>
      html("details", { "aria-label": title, open: !folded || this.opened.get(title) }),
    );
    const summary = this.elements.get(`${key}/summary`, () =>
      html("summary", { onclick: () => this.opened.set(title, !details.hasAttribute("open")) }, title),
    );
    const notes = note ? [this.elements.get(`${key}/note`, () => html("p", { class: "note" }, note))] : [];
    arrange(details, [summary, ...notes, ...lines.map((some) => this.line(key, some))]);
    return details;
  }

  private line(sectionKey: string, { label, controls }: Line): HTMLElement {
    const fields = controls.map((control) => {
      const field = this.fields.get(`${sectionKey}/${control.name}`, () => new Field(control, this.editor));
      field.update(control);
      return field;
    });
    const key = `${sectionKey}/line/${controls[0]?.name ?? ""}`;
    const labels = label
      ? [this.elements.get(`${key}/label`, () => html("label", { for: fields[0]?.input.id }, label))]
      : [];
    const element = this.elements.get(key, () => html("div", { class: "line" }));
    arrange(element, [...labels, ...fields.map((field) => field.element), ...fields.map((field) => field.refusal)]);
    return element;
  }
}
