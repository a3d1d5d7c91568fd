// What outlives a reload. A browser may refuse to keep anything, and the page works all the same.

/** Kept for this tab alone. */
export function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    // If the new value does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, value);
  } catch {
    // Storage is full or forbidden.
  }
}

const SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60;

/** A cookie, since other storage belongs to one port, and each launch has another. */
export function preference(key: string): string | undefined {
  const start = `parlance-${key}=`;
  const cookie = document.cookie.split("; ").find((entry) => entry.startsWith(start));
  return cookie?.slice(start.length);
}

export function setPreference(key: string, word: string): void {
  document.cookie = `parlance-${key}=${word}; max-age=${SECONDS_IN_A_YEAR}; samesite=strict`;
}
