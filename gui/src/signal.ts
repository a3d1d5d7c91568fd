export type Listener<Value> = (value: Value) => void;

/** Something that happens. One listener's exception keeps the news from no other. */
export class Signal<Value = void> {
  private readonly listeners: Listener<Value>[] = [];

  listen(listener: Listener<Value>): void {
    this.listeners.push(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) {
      try {
        listener(value);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** A value that tells of its changes. */
export class Cell<Value> {
  readonly changed = new Signal<Value>();

  constructor(private held: Value) {}

  get value(): Value {
    return this.held;
  }

  set value(value: Value) {
    if (value === this.held) return;
    this.held = value;
    this.changed.emit(value);
  }

  /** Calls the listener now, and after each change. */
  follow(listener: Listener<Value>): void {
    this.changed.listen(listener);
    listener(this.held);
  }
}
