// The keys of the sheet.

import { pasteText } from "./clipboard";
import { commands, execute, type Command, type Context } from "./commands";
import { Cursor } from "./cursor";

const SPELLINGS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
  Backspace: "Delete",
};

function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = SPELLINGS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

/** The page undoes for all of its parts, and the browser hands over the clipboard only in an event of its own. */
const handledElsewhere: Command[] = [commands.undo, commands.redo, commands.paste];
const keyed = Object.values<Command>(commands).filter((command) => command.keys && !handledElsewhere.includes(command));

export const canvasKeys: [keys: string, what: string][] = [
  ["↑ ↓", "Previous or next step, or row of tasks"],
  ["Shift+↑ ↓", "Select more steps"],
  ["← →", "Previous or next task"],
  ["Space", "Select the task (Shift+← → for several)"],
  ["Mod+A", "Select all tasks of the row, or all steps"],
  ["Enter", "On a task: begin or end a message. On a step: edit it"],
  ["Escape", "Cancel, or go back from the side panel"],
  ...[...keyed, commands.paste].map(({ keys = "", name }): [string, string] => [keys, name]),
  ["P", "Parameters"],
];

export interface KeyboardHooks {
  openPanel(): void;
  openParameters(): void;
  cancelGesture(): boolean;
}

export function listenToKeys(context: Context, hooks: KeyboardHooks): void {
  const { session, sheet } = context;
  const cursor = new Cursor(session, sheet);
  const moves: Record<string, () => unknown> = {
    "↑": () => cursor.down(-1),
    "↓": () => cursor.down(1),
    PageUp: () => cursor.down(-16),
    PageDown: () => cursor.down(16),
    Home: () => cursor.down(-Infinity),
    End: () => cursor.down(Infinity),
    "Shift+↑": () => cursor.stretch(-1),
    "Shift+↓": () => cursor.stretch(1),
    "←": () => cursor.right(-1),
    "→": () => cursor.right(1),
    "Mod+←": () => cursor.right(-16),
    "Mod+→": () => cursor.right(16),
    "Shift+←": () => cursor.right(-1, true),
    "Shift+→": () => cursor.right(1, true),
    Space: () => cursor.toggle(),
    "Mod+A": () => cursor.selectAll(),
    Enter: () => (session.paths.length > 0 ? hooks.openPanel() : cursor.send()),
    Escape: () => hooks.cancelGesture() || cursor.escape(),
    P: () => hooks.openParameters(),
  };

  sheet.element.addEventListener("keydown", (event) => {
    const keys = keysOf(event);
    const [move, command] = [moves[keys], keyed.find((some) => some.keys === keys)];
    if (move) session.perform(move);
    else if (command) execute(command, context);
    else return;
    event.preventDefault();
  });
  // Nothing in the sheet is editable, so the event may be aimed at the body.
  document.addEventListener(
    "paste",
    (event) => {
      if (document.activeElement !== sheet.element) return;
      const text = event.clipboardData?.getData("text/plain") ?? "";
      event.preventDefault();
      event.stopPropagation();
      session.perform(() => pasteText(session, text));
    },
    { capture: true },
  );
}
