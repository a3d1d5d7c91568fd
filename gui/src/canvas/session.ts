// What the canvas knows and what is selected, and the one way in which it edits.

import type { ProgramDocument, Step } from "../api/document";
import type { Diagnostic } from "../api/routes";
import { dropEmptySentences } from "../edits/arrange";
import { keepingDivisors } from "../edits/divisors";
import {
  after,
  endOf,
  indexOf,
  keyOf,
  outermost,
  pathAtOffset,
  pathsOf,
  siblingsOf,
  stepAt,
  walk,
} from "../edits/paths";
import type { Path, Place } from "../edits/paths";
import { keepingSizeColumns } from "../edits/size_columns";
import type { Reading, Workspace } from "../workspace";
import { Figures } from "./figures";

/** Gives the steps to select, or the place for the cursor, or nothing to leave the selection as it is. */
export type Edit = (document: ProgramDocument) => Step[] | { place: Place } | undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Session {
  reading: Reading = {
    document: { schema: "parlance.program/1", declarations: [], sentences: [] },
    stale: true,
    tasks: 1,
    diagnostics: [],
  };
  readonly figures = new Figures();
  /** By the key of a step's path. */
  problems = new Map<string, Diagnostic[]>();

  /** Either steps are selected, or the cursor is at a place between steps, where tasks may be picked. */
  paths: Path[] = [];
  /** The ends of a selection that is being stretched. */
  anchor?: Path;
  head?: Path;
  place?: Place;
  picked: number[] = [];
  /** The task that the keyboard is at, and the one that it has begun a message from. */
  task = 0;
  sender?: number;
  /** The arrows that were just drawn, one below the other. */
  drawn: Path[] = [];
  isCompact = false;

  private readonly listeners: ((hasMoved: boolean) => void)[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private isEditing = false;

  constructor(readonly workspace: Workspace) {
    workspace.onReading((reading) => this.receive(reading));
    workspace.onCursor((at) => {
      const path = pathAtOffset(this.document, at);
      const paths = path ? [path] : [];
      if (!this.place && paths.map(keyOf).join() === this.paths.map(keyOf).join()) return;
      this.set(paths);
      this.changed(true);
    });
  }

  get document(): ProgramDocument {
    return this.reading.document;
  }

  /** Where a new step goes. */
  get target(): Place {
    const last = this.paths.at(-1);
    return this.place ?? (last ? after(last) : endOf(this.document));
  }

  /** `hasMoved` says that the selection should be brought into view. */
  onChange(listener: (hasMoved: boolean) => void): void {
    this.listeners.push(listener);
  }

  changed(hasMoved = false): void {
    if (!this.isEditing) for (const listener of this.listeners) listener(hasMoved);
  }

  select(paths: readonly Path[], anchor = paths[0], head = anchor): void {
    this.set(outermost(paths));
    [this.anchor, this.head] = [anchor, head];
    // A press may have outlasted the steps that it was on.
    this.dropWhatIsGone();
    this.reveal();
    this.changed(true);
  }

  moveTo(place: Place, picked: number[] = []): void {
    // A look at the row below the last arrow is how the keyboard draws the next.
    const { drawn } = this;
    this.set([], place, picked);
    this.drawn = drawn;
    this.reveal();
    this.changed(true);
  }

  reveal(focus = false): void {
    const spans = this.paths.flatMap((path) => stepAt(this.document, path)?.span ?? []);
    this.workspace.reveal(spans, focus);
  }

  /** Keys may be pressed faster than edits are made, and each must see the selection that the last one left. */
  inTurn<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** In turn, telling the user of a failure. */
  perform(job: () => unknown): void {
    this.inTurn(job).catch((error: unknown) => this.workspace.notify(messageOf(error)));
  }

  /** For a gesture that begins now: like `perform`, unless an edit has by then moved the steps that it aimed at. */
  performer(): (job: () => unknown) => void {
    const outline = (): string =>
      walk(this.document)
        .map(([, path]) => keyOf(path))
        .join();
    const aimedAt = outline();
    return (job) =>
      this.perform(() => {
        if (outline() !== aimedAt) throw new Error("The drawing changed under the pointer. Try again.");
        return job();
      });
  }

  /** Call it in turn. */
  async apply(edit: Edit): Promise<void> {
    let outcome: { paths: Path[]; place?: Place } | undefined;
    const doubts: string[] = [];
    this.isEditing = true;
    try {
      await this.workspace.edit((document) => {
        const { result, doubted } = keepingDivisors(document, () => keepingSizeColumns(document, () => edit(document)));
        doubts.push(...doubted.map((heading) => `“${heading}”`));
        dropEmptySentences(document);
        if (Array.isArray(result)) outcome = { paths: outermost(pathsOf(document, result)) };
        else if (result) outcome = { paths: [], place: result.place };
      });
      if (doubts.length > 0)
        this.workspace.notify(`The measured loop has changed. Check the value of ${doubts.join(" and ")}.`);
      if (outcome) this.set(outcome.paths, outcome.place);
      this.dropWhatIsGone();
      this.reveal();
    } finally {
      this.isEditing = false;
      this.changed(outcome !== undefined);
    }
  }

  private set(paths: Path[], place?: Place, picked: number[] = []): void {
    Object.assign(this, { paths, place, picked, anchor: paths[0], head: paths[0], sender: undefined, drawn: [] });
  }

  private receive(reading: Reading): void {
    if (reading.document !== this.document && !this.isEditing) this.drawn = [];
    this.reading = reading;
    this.figures.update(reading);
    this.placeProblems();
    this.dropWhatIsGone();
    this.changed();
  }

  private placeProblems(): void {
    this.problems = new Map();
    for (const diagnostic of this.reading.diagnostics) {
      const declaration = this.document.declarations.findIndex(
        ({ span }) => span && span.from <= diagnostic.from && diagnostic.from < span.to,
      );
      const path = pathAtOffset(this.document, diagnostic.from);
      const key = declaration >= 0 ? declarationKey(declaration) : path && keyOf(path);
      if (key) this.problems.set(key, [...(this.problems.get(key) ?? []), diagnostic]);
    }
  }

  private dropWhatIsGone(): void {
    const { document, place } = this;
    const { tasks } = this.reading;
    this.paths = this.paths.filter((path) => stepAt(document, path));
    if (![this.anchor, this.head].every((path) => path && stepAt(document, path)))
      this.anchor = this.head = this.paths[0];
    if (place && indexOf(place) > (siblingsOf(document, place)?.length ?? -1)) this.place = endOf(document);
    this.picked = this.picked.filter((task) => task < tasks);
    this.task = Math.min(this.task, tasks - 1);
    if (this.sender !== undefined && this.sender >= tasks) this.sender = undefined;
  }
}

export const declarationKey = (index: number): string => `declaration ${index}`;
