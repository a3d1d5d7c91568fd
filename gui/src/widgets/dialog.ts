import { type Child, html } from "../dom";
import { capitalized, messageOf } from "../wording";
import { iconButton, textButton } from "./buttons";
import { ICONS } from "./icons";

/** A modal dialog, which shows until `close` is called or the user dismisses it. */
export class Dialog<Result> {
  /** Nothing if it was dismissed. */
  readonly result: Promise<Result | undefined>;
  private readonly element: HTMLDialogElement;
  private resolve?: (result?: Result) => void;

  constructor(
    private readonly title: string,
    look = "",
  ) {
    this.element = html("dialog", { class: `dialog ${look}`, "aria-label": title, onclose: () => this.close() });
    this.result = new Promise((resolve) => (this.resolve = resolve));
  }

  show(body: Child[], buttons: Child[] = []): Promise<Result | undefined> {
    const dismiss = iconButton(ICONS.close, "Close", () => this.close());
    this.element.append(
      html("header", {}, html("h2", {}, this.title), dismiss),
      html("div", { class: "dialog-body" }, ...body),
    );
    if (buttons.length > 0) this.element.append(html("footer", {}, ...buttons));
    document.body.append(this.element);
    this.element.showModal();
    return this.result;
  }

  close(result?: Result): void {
    this.element.close();
    this.element.remove();
    this.resolve?.(result);
  }
}

export function isDialogOpen(): boolean {
  return document.querySelector("dialog:modal") !== null;
}

/** Gives the label of the button that was pressed. Cancel has the keyboard unless a choice is `safe`. */
export function choose<Choice extends string>(
  title: string,
  body: Child[],
  choices: Choice[],
  safe?: Choice,
): Promise<Choice | undefined> {
  const dialog = new Dialog<Choice>(title);
  const cancel = textButton("Cancel", () => dialog.close());
  cancel.autofocus = safe === undefined;
  const buttons = choices.map((choice) => {
    const button = textButton(choice, () => dialog.close(choice), choice === safe ? "primary" : undefined);
    button.autofocus = choice === safe;
    return button;
  });
  return dialog.show(body, [cancel, ...buttons]);
}

/** For a failure that the user must not miss. */
export async function showFailure(title: string, error: unknown): Promise<void> {
  const dialog = new Dialog(title);
  const button = textButton("OK", () => dialog.close(), "primary");
  button.autofocus = true;
  await dialog.show([html("p", { class: "as-written" }, capitalized(messageOf(error)))], [button]);
}
