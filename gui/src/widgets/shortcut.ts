// Shortcuts are written as "Mod+Shift+S", where Mod is Command on a Mac and Ctrl elsewhere.

export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function hasModifier(event: KeyboardEvent | MouseEvent): boolean {
  return isMac ? event.metaKey : event.ctrlKey;
}

export function isShortcut(event: KeyboardEvent, keys: string): boolean {
  const parts = keys.split("+");
  return (
    event.key.toLowerCase() === parts.at(-1)?.toLowerCase() &&
    hasModifier(event) === parts.includes("Mod") &&
    event.shiftKey === parts.includes("Shift") &&
    event.altKey === parts.includes("Alt")
  );
}

/** As the user's keyboard has it. */
export function spelled(keys: string): string {
  return keys.replaceAll("Mod", isMac ? "⌘" : "Ctrl");
}
