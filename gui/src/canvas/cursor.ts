// Moves about the drawing with keys. The cursor stops in turn at each step and at each row of tasks between steps.

import { between, isSame, listOf, indexOf, stepAt, walk, type Place } from "../edits/paths";
import { drawMessage } from "./draw_message";
import { itemsOf, type Item } from "./layout";
import type { Session } from "./session";
import type { Sheet } from "./sheet";

type Stop = { place: Place } | Item;

export class Cursor {
  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
  ) {}

  /** By so many stops, as far as there are any. */
  down(count: number): void {
    const { layout } = this.sheet;
    const { head, place } = this.session;
    const stops = layout.rows.flatMap((row, index): Stop[] => {
      if (row.kind !== "tasks") return itemsOf(row);
      const next = layout.rows.slice(index + 1, index + 40).find(({ kind }) => kind !== "comment");
      return next?.kind === "tasks" && isSame(next.place, row.place) ? [] : [{ place: row.place }];
    });
    const shown = place && layout.rowFor(place).place;
    const now = stops.findIndex((stop) =>
      "place" in stop ? shown && isSame(stop.place, shown) : head && isSame(stop.path, head),
    );
    const from = now >= 0 ? now : count > 0 ? -1 : stops.length;
    const stop = stops[Math.min(Math.max(from + count, 0), stops.length - 1)];
    if (stop && "place" in stop) this.session.moveTo(stop.place);
    else if (stop) this.session.select(stop.selects);
  }

  /** Takes in the next step of the list, or at its end the frame around it. */
  stretch(by: 1 | -1): void {
    const { session } = this;
    const { anchor, head, document, paths } = session;
    if (!anchor || !head) {
      this.down(by);
      return;
    }
    // A measurement is selected from its heading, and grows from whichever end the key points to.
    const isWhole = isSame(anchor, head) && paths.length > 1;
    const [first = anchor, last = head] = [paths[0], paths.at(-1)];
    const [from, to] = !isWhole ? [anchor, head] : by > 0 ? [first, last] : [last, first];
    const next = [...listOf(to), indexOf(to) + by];
    if (stepAt(document, next)) session.select(between(document, from, next), from, next);
    else if (to.length > 2) session.select([to.slice(0, -2)]);
  }

  right(count: number, picks = false): void {
    const { session } = this;
    const { place, task, sender } = session;
    if (!place) {
      session.moveTo(session.target);
      return;
    }
    session.task = Math.min(Math.max(task + count, 0), session.reading.tasks - 1);
    if (picks && sender === undefined) session.picked = [...new Set([...session.picked, task, session.task])];
    session.changed(true);
  }

  toggle(): void {
    const { place, picked, task, target } = this.session;
    const toggled = picked.includes(task) ? picked.filter((other) => other !== task) : [...picked, task];
    this.session.moveTo(place ?? target, toggled);
  }

  selectAll(): void {
    const { place, reading, document } = this.session;
    if (place) this.session.moveTo(place, [...Array(reading.tasks).keys()]);
    else this.session.select(walk(document).map(([, path]) => path));
  }

  /** The first press names the sender and the second the receiver. */
  async send(): Promise<void> {
    const { session } = this;
    const { place, sender, task, picked } = session;
    if (!place) {
      session.moveTo(session.target);
      return;
    }
    session.sender = sender === undefined ? task : undefined;
    session.changed();
    if (sender === undefined) return;
    const senders = picked.includes(sender) ? picked : [sender];
    const row = this.sheet.layout.rowFor(place);
    await drawMessage(
      session,
      isSame(row.place, place) ? this.sheet.layout.placeFor(row, [...senders, task]) : place,
      senders,
      task,
    );
  }

  escape(): void {
    const { session } = this;
    if (session.place && (session.sender !== undefined || session.picked.length > 0)) session.moveTo(session.place);
    else session.select([]);
  }
}
