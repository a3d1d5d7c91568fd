// One control of the side panel. It outlives updates, and with it focus and whatever was typed but not accepted.

import { html, setChildren } from "../dom";
import type { Change, Control } from "./form";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;

export interface Editor {
  /** Rejects with a message for the user. */
  apply(change: Change): Promise<void>;
  notify(message: string): void;
}

let fieldCount = 0;

function inputFor({ type }: Control): Input {
  if (type === "choice") return html("select");
  if (type === "button") return html("button", { type: "button" });
  if (type === "check") return html("input", { type: "checkbox" });
  const attributes = { class: type, spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  return type === "lines" || type === "source" ? html("textarea", attributes) : html("input", attributes);
}

export class Field {
  readonly element: HTMLElement;
  readonly input: Input;
  readonly refusal = html("p", { class: "refusal", role: "alert", hidden: true });
  private readonly suggestions = html("datalist");
  private shownChoices = "";
  /** What it holds is the user's, and has not been accepted. */
  private isDraft = false;

  constructor(
    private control: Control,
    private readonly editor: Editor,
  ) {
    const id = `field-${++fieldCount}`;
    const input = (this.input = inputFor(control));
    input.id = id;
    input.setAttribute("aria-label", control.name);
    input.setAttribute("aria-describedby", (this.refusal.id = `${id}-refusal`));
    if (control.type === "code" && control.choices) input.setAttribute("list", (this.suggestions.id = `${id}-list`));
    this.element =
      control.type === "check"
        ? html("label", { class: "field check" }, input, control.name)
        : html("span", { class: `field ${control.type}` }, input, this.suggestions);

    this.element.addEventListener("input", () => {
      this.isDraft = true;
      this.fit();
    });
    input.addEventListener(control.type === "button" ? "click" : "change", () => void this.commit());
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  update(control: Control): void {
    this.control = control;
    const { input } = this;
    const { value, hint = "", choices = [] } = control;
    const listed = choices.some(([some]) => some === value) || control.type !== "choice";
    const options = listed ? choices : [[value ?? "several", value ?? "several"] as const, ...choices];
    if (this.shownChoices !== JSON.stringify(options)) {
      this.shownChoices = JSON.stringify(options);
      const elements = options.map(([some, label], index) =>
        html("option", { value: some, disabled: !listed && index === 0 }, label),
      );
      setChildren(input instanceof HTMLSelectElement ? input : this.suggestions, ...elements);
    }

    if (input instanceof HTMLButtonElement) {
      if (input.textContent !== hint) input.textContent = hint;
    } else if (this.isDraft) return;
    else if (input instanceof HTMLSelectElement) input.value = value ?? "several";
    else if (input instanceof HTMLInputElement && input.type === "checkbox") {
      input.checked = value === "on";
      input.indeterminate = value === undefined;
    } else {
      if (input.value !== (value ?? "")) input.value = value ?? "";
      input.placeholder = value === undefined ? "several" : hint;
      if (input instanceof HTMLInputElement) input.title = input.value;
      this.fit();
    }
  }

  private fit(): void {
    const least = this.control.type === "source" ? 4 : 2;
    if (this.input instanceof HTMLTextAreaElement) {
      this.input.rows = Math.min(Math.max(this.input.value.split("\n").length, least), 14);
    }
  }

  private typed(): string {
    const { input, control } = this;
    if (control.type === "check") return (input as HTMLInputElement).checked ? "on" : "";
    return control.type === "code" || control.type === "source" ? input.value.trim() : input.value;
  }

  private async commit(): Promise<void> {
    const typed = this.typed();
    try {
      await this.editor.apply(this.control.change(typed));
      if (this.typed() === typed) this.revert();
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      if (this.control.type === "check" || this.control.type === "choice") this.revert();
      if (this.element.isConnected) this.refuse(message);
      else this.editor.notify(`${this.control.name} was not set to “${typed}”. ${message}`);
    }
  }

  private revert(): void {
    this.isDraft = false;
    this.refuse("");
    this.update(this.control);
  }

  private refuse(message: string): void {
    this.refusal.textContent = message;
    this.refusal.hidden = message === "";
    this.input.setAttribute("aria-invalid", String(message !== ""));
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.isDraft) {
      this.revert();
      event.stopPropagation();
    }
  }
}
