// The menus and buttons above the sheet.

import { html, icon } from "../dom";
import { appliesNow, commands as all, execute, type Command, type Context } from "./commands";
import type { Groups, Menu } from "./menu";

const WORK = [all.compute, all.sleep, all.touch, all.wait, all.synchronize];
const COLLECTIVES = [all.multicast, all.reduce, all.allreduce, all.gather, all.scatter, all.exchange, all.scan];
const FRAMES = [all.repeat, all.forEach, all.timed, all.condition, all.measure];
const CLIPBOARD = [all.cut, all.copy, all.paste, all.delete];

const MENUS: Record<string, Groups> = {
  Add: [
    WORK,
    [...COLLECTIVES, all.exclusiveScan, all.reduceScatter],
    [all.receive, all.reset, all.log, all.aggregate, all.text],
  ],
  Wrap: [FRAMES, [all.let, all.block], [all.unwrap]],
  Edit: [[all.undo, all.redo], CLIPBOARD, [all.up, all.down], [all.split, all.join], [all.reveal]],
};

export function contextMenu({ session }: Context): Groups {
  if (session.paths.length === 0) return [WORK, COLLECTIVES, [all.paste]];
  return [FRAMES, [all.unwrap, all.extend], CLIPBOARD, [all.reveal]];
}

export function commandButton(
  command: Command,
  context: Context,
  className: string,
  label = command.name,
): HTMLButtonElement {
  const onclick = (): void => {
    context.sheet.element.focus({ preventScroll: true });
    execute(command, context);
  };
  const title = command.keys && `${command.name} (${command.keys})`;
  return html("button", { class: className, title, onclick }, label);
}

export function toolbar(context: Context, menu: Menu, openParameters: () => void): HTMLElement {
  const { session } = context;
  const menus = Object.entries(MENUS).map(([name, groups]) => {
    const button: HTMLElement = html(
      "button",
      {
        class: "quiet opener",
        "aria-haspopup": "menu",
        "aria-expanded": "false",
        onclick: () => menu.toggle(button, groups),
        onmousedown: (event) => event.preventDefault(),
      },
      name,
      icon("M5 6.5l3 3 3-3"),
    );
    return button;
  });
  const extend = commandButton(all.extend, context, "quiet");
  const compact = commandButton(all.compact, context, "quiet apart");
  const parameters = html("button", { class: "quiet", title: "Parameters (P)", onclick: openParameters }, "Parameters");
  session.onChange(() => {
    extend.disabled = !appliesNow(all.extend, session);
    compact.setAttribute("aria-pressed", String(session.isCompact));
  });
  return html(
    "div",
    { class: "bar", role: "toolbar", "aria-label": "Drawing tools" },
    ...menus,
    extend,
    compact,
    parameters,
  );
}
