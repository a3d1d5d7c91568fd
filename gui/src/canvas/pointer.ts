// What the mouse, a pen or a finger does on the sheet.

import { liesInside, move } from "../edits/arrange";
import { between, isSame, isWithinAny, type Path } from "../edits/paths";
import { drawMessage } from "./draw_message";

import { itemsOf, middleOf, type Item, type Row, type TaskRow } from "./layout";
import type { Point } from "./overlay";
import type { Session } from "./session";
import type { Sheet } from "./sheet";

/** How far the pointer may slip in a click, and how near to an edge it scrolls. */
const SLOP = 5;
const EDGE = 18;

interface Drag {
  move(point: Point): void;
  /** The edit that letting go makes, if any. */
  drop?(): (() => unknown) | undefined;
}

interface Press {
  id: number;
  start: Point;
  latest: PointerEvent;
  perform(job: () => unknown): void;
  click(): void;
  begin(): Drag;
  drag?: Drag;
}

export interface PointerHooks {
  openDeclaration(index: number): void;
  openPanel(): void;
  openMenu(x: number, y: number): void;
}

export class Pointer {
  private press?: Press;

  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
    private readonly hooks: PointerHooks,
  ) {
    const { element } = sheet;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.moved(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", () => {
      if (!this.press) sheet.show({});
    });
    element.addEventListener("dblclick", () => {
      if (session.paths.length > 0) hooks.openPanel();
    });
    element.addEventListener("contextmenu", (event) => this.menu(event));
  }

  /** Says whether there was a gesture to give up. */
  cancel(): boolean {
    const wasPressed = this.press !== undefined;
    this.press = undefined;
    this.sheet.show({});
    return wasPressed;
  }

  private down(event: PointerEvent): void {
    const { sheet } = this;
    const { left, top } = sheet.element.getBoundingClientRect();
    const isOnScrollbar =
      event.clientX - left >= sheet.element.clientWidth || event.clientY - top >= sheet.element.clientHeight;
    if (event.button !== 0 || !event.isPrimary || isOnScrollbar) return;
    const start = sheet.pointOf(event);
    this.press = {
      id: event.pointerId,
      start,
      latest: event,
      perform: this.session.performer(),
      ...this.meaningOf(event, start),
    };
    if (event.pointerType !== "mouse") sheet.element.focus({ preventScroll: true });
    sheet.element.setPointerCapture(event.pointerId);
  }

  private moved(event: PointerEvent): void {
    const { press, sheet } = this;
    const point = sheet.pointOf(event);
    if (!press) {
      const row = sheet.isInGutter(point) ? undefined : sheet.rowAt(point);
      const hover = row?.kind === "tasks" ? { row, task: sheet.columns.taskAt(point.x) } : undefined;
      sheet.element.classList.toggle("on-task", hover?.task !== undefined);
      sheet.show({ hover });
    } else if (press.id === event.pointerId) {
      press.latest = event;
      if (!press.drag && Math.hypot(point.x - press.start.x, point.y - press.start.y) > SLOP) {
        press.drag = press.begin();
        requestAnimationFrame(() => this.scrollAtEdge(press));
      }
      press.drag?.move(point);
    }
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    this.cancel();
    const edit = press.drag?.drop?.();
    if (edit) press.perform(edit);
    if (!press.drag) press.click();
  }

  private scrollAtEdge(press: Press): void {
    if (this.press !== press) return;
    const { element, columns } = this.sheet;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const beyond = (at: number, least: number, most: number): number =>
      (Math.min(at - least, 0) + Math.max(at - most, 0)) / 2;
    const dx = beyond(press.latest.clientX, left + columns.gutter, right - EDGE);
    const dy = beyond(press.latest.clientY, top + EDGE, bottom - EDGE);
    if (dx !== 0 || dy !== 0) {
      element.scrollBy(dx, dy);
      press.drag?.move(this.sheet.pointOf(press.latest));
    }
    requestAnimationFrame(() => this.scrollAtEdge(press));
  }

  private menu(event: MouseEvent): void {
    event.preventDefault();
    this.cancel();
    const point = this.sheet.pointOf(event);
    const { session } = this;
    // The menu key has no position of its own, and leaves the selection alone.
    const row = event.button === 2 ? this.sheet.rowAt(point) : undefined;
    const item = row && this.itemAt(row, point);
    if (item && !isWithinAny(item.path, session.paths)) session.select(item.selects);
    if (row?.kind === "tasks" && !(session.place && isSame(session.place, row.place))) session.moveTo(row.place);
    this.hooks.openMenu(event.clientX, event.clientY);
  }

  private itemAt(row: Row, point: Point): Item | undefined {
    const items = itemsOf(row);
    if (items.length < 2) return "owner" in row ? row.owner : items[0];
    if (this.sheet.isInGutter(point)) return items[Math.floor(((point.y - row.top) / row.height) * items.length)];
    const distance = ({ figure }: Item): number =>
      Math.min(
        ...[figure?.tasks ?? [], ...(figure?.arrows ?? [])]
          .flat()
          .map((task) => Math.abs(this.sheet.columns.xOf(task) - point.x)),
      );
    return items.toSorted((one, other) => distance(one) - distance(other))[0];
  }

  private meaningOf(event: PointerEvent, start: Point): Pick<Press, "click" | "begin"> {
    const { session, sheet } = this;
    const row = sheet.rowAt(start);
    const begin = (): Drag => this.band(start);
    const toggles = event.ctrlKey || event.metaKey;

    if (row?.kind === "tasks") {
      const task = sheet.isInGutter(start) ? undefined : sheet.columns.taskAt(start.x);
      if (task === undefined)
        return {
          click: () =>
            this.pick(
              row,
              [],
              sheet.columns.nearest(Math.max(start.x, sheet.element.scrollLeft + sheet.columns.gutter)),
            ),
          begin,
        };
      const picked = session.place && isSame(session.place, row.place) ? session.picked : [];
      const toggled = picked.includes(task) ? picked.filter((other) => other !== task) : [...picked, task];
      return {
        click: () =>
          this.pick(row, toggles || event.shiftKey || event.pointerType === "touch" ? toggled : [task], task),
        begin: () => this.message(row, picked.includes(task) ? picked : [task], task),
      };
    }
    if (row?.kind === "declaration") return { click: () => this.hooks.openDeclaration(row.index), begin };

    const item = row && this.itemAt(row, start);
    if (!item) return { click: () => session.select([]), begin };
    const wasSelected = item.selects.every((path) => isWithinAny(path, session.paths));
    const click = (): void => {
      const { anchor, paths, document } = session;
      if (event.shiftKey && anchor) {
        session.select([...between(document, anchor, item.path), ...item.selects], anchor, item.path);
      } else if (toggles && wasSelected) {
        session.select(paths.filter((path) => !item.selects.some((own) => isSame(own, path))));
      } else session.select([...(toggles ? paths : []), ...item.selects], item.path);
    };
    if (row.kind === "figures" && !sheet.isInGutter(start) && !wasSelected) return { click, begin };
    const isChosen = item.selects.every((own) => session.paths.some((path) => isSame(path, own)));
    return { click, begin: () => this.carry(isChosen ? session.paths : item.selects) };
  }

  private pick(row: TaskRow, tasks: number[], at: number): void {
    this.session.task = at;
    this.session.moveTo(row.place, tasks);
  }

  private message(row: TaskRow, senders: number[], from: number): Drag {
    const { session, sheet } = this;
    let receiver = from;
    return {
      move: ({ x }) => {
        receiver = sheet.columns.nearest(x);
        sheet.show({ draft: { row, senders, receiver } });
      },
      drop: () => {
        const place = sheet.layout.placeFor(row, [...senders, receiver]);
        return receiver === from ? undefined : () => drawMessage(session, place, senders, receiver);
      },
    };
  }

  private carry(paths: Path[]): Drag {
    const { session, sheet } = this;
    session.select(paths);
    let drop: TaskRow | undefined;
    return {
      move: ({ y }) => {
        const rows = sheet.layout.taskRows.filter(({ place }) => !liesInside(place, paths));
        drop = rows.toSorted((one, other) => Math.abs(middleOf(one) - y) - Math.abs(middleOf(other) - y))[0];
        sheet.show({ drop });
      },
      drop: () => {
        const place = drop && sheet.layout.placeFor(drop, []);
        return place && (() => session.apply((document) => move(document, paths, place)));
      },
    };
  }

  /** Takes the steps whose rows it crosses, or if there are none, the tasks in it. */
  private band(start: Point): Drag {
    const { session, sheet } = this;
    return {
      move: (point) => {
        sheet.show({ band: [start, point] });
        const [top, bottom] = [Math.min(start.y, point.y), Math.max(start.y, point.y)];
        const crossed = sheet.layout.rows.filter((row) => top <= middleOf(row) && middleOf(row) <= bottom);
        const paths = crossed.flatMap(itemsOf).flatMap((item) => item.selects);
        const row = [...crossed, sheet.layout.rowAt(start.y), sheet.layout.rowAt(point.y)].find(
          (some) => some?.kind === "tasks",
        );
        if (paths.length > 0 || !row) session.select(paths);
        else {
          const tasks = sheet.columns.between(Math.min(start.x, point.x), Math.max(start.x, point.x));
          this.pick(row, tasks, sheet.columns.nearest(point.x));
        }
      },
    };
  }
}
