// Keeps elements from one update to the next.

/** Moves no element that stays, since that would take the focus from it and have it laid out again. */
export function arrange(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Holds what was asked for between the last two sweeps. */
export class Cache<Thing> {
  private old = new Map<string, Thing>();
  private used = new Map<string, Thing>();

  /** `make` is called if there is nothing under the key, or `isStillGood` says no. */
  get(key: string, make: () => Thing, isStillGood: (thing: Thing) => boolean = () => true): Thing {
    const old = this.old.get(key);
    const thing = old !== undefined && isStillGood(old) ? old : make();
    this.used.set(key, thing);
    return thing;
  }

  sweep(): void {
    this.old = this.used;
    this.used = new Map();
  }
}
