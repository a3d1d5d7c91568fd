// The keys that work all over the page.

import { isDialogOpen } from "../widgets/dialog";
import type { Command } from "../widgets/menu";
import { isShortcut } from "../widgets/shortcut";
import type { Workspace } from "../workspace";

function isField(target: EventTarget | null): target is HTMLElement {
  return (
    target instanceof HTMLElement && target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])")
  );
}

/** Makes a field that is being typed in pass on its value, as it does when the keyboard leaves it. */
export function commitField(): void {
  const field = document.activeElement;
  if (!isField(field)) return;
  field.blur();
  field.focus();
}

export function bindKeys(commands: Command[], workspace: Workspace): void {
  const runCommand = (event: KeyboardEvent) => {
    const command = commands.find(({ keys }) => keys !== undefined && isShortcut(event, keys));
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isDialogOpen() && !event.repeat) command.run();
  };
  addEventListener("keydown", runCommand, { capture: true });

  // A field has a history of its own.
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isField(event.target) || isDialogOpen()) return;
    if (isShortcut(event, "Mod+Z")) workspace.undo();
    else if (isShortcut(event, "Mod+Shift+Z") || isShortcut(event, "Mod+Y")) workspace.redo();
    else return;
    event.preventDefault();
  });
}
