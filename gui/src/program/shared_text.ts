// The workspace: the canvas's view of the editor's text, and its way to change it.

import { ask } from "../api/client";
import type { ProgramDocument, Span } from "../api/document";
import type { Arrow, Rule } from "../api/drawing";
import type { Editor } from "../editor/editor";
import { Cell, type Listener, Signal } from "../signal";
import { notify } from "../widgets/notice";
import type { Reading, Workspace } from "../workspace";
import type { Analysis } from "./analysis";

const OVERTAKEN = "The text changed in the meantime, so that edit was not made.";

/** How long the canvas may lag behind typing. */
const MOST_LAG_MS = 120;

function isSameReading(one: Reading, other: Reading): boolean {
  return (
    one.document === other.document &&
    one.stale === other.stale &&
    one.tasks === other.tasks &&
    one.sketch === other.sketch &&
    JSON.stringify(one.diagnostics) === JSON.stringify(other.diagnostics)
  );
}

export class SharedText implements Workspace {
  /** How many edits and readings are waiting or under way. */
  readonly pending = new Cell(0);
  readonly notify = notify;

  private readonly readings = new Signal<Reading>();
  private readonly cursors = new Signal<number>();
  private reading: Reading;
  private queue = Promise.resolve();
  /** Counts the changes that did not come from `edit`. What the canvas meant before one may mean otherwise after it. */
  private otherChanges = 0;
  private hasCursorMoved = false;
  private lag?: number;

  constructor(
    private readonly editor: Editor,
    private readonly analysis: Analysis,
  ) {
    this.reading = { document: analysis.parsed.document, stale: true, tasks: analysis.job.tasks, diagnostics: [] };
    analysis.changed.listen(() => (editor.view.hasFocus ? this.publishSoon() : this.publish()));
    editor.changed.listen(({ reading }) => {
      if (!reading) this.otherChanges++;
    });
    editor.cursorMoved.listen(() => {
      this.hasCursorMoved = true;
      this.publishCursor();
    });
  }

  onReading(listener: Listener<Reading>): void {
    this.readings.listen(listener);
  }

  onCursor(listener: Listener<number>): void {
    this.cursors.listen(listener);
  }

  edit(change: (document: ProgramDocument) => void): Promise<void> {
    const meantFor = this.isReadingCurrent ? this.otherChanges : undefined;
    const ensureCurrent = () => {
      if (meantFor === this.otherChanges) return;
      const { answer, failure } = this.analysis.reading ?? {};
      throw new Error(failure ?? (answer && !answer.document ? "Mend the syntax error in the text first." : OVERTAKEN));
    };
    return this.enqueue(async () => {
      ensureCurrent();
      const document = structuredClone(this.analysis.parsed.document);
      change(document);
      const text = await this.write(document);
      // Reading it first lets the text and its document change together, so the canvas is never stale in between.
      const reading = await ask("read", { text });
      ensureCurrent();
      if (!reading.document) throw new Error(reading.diagnostics[0]?.message ?? "That edit would break the program.");
      this.editor.replace(text, reading);
      this.publish();
    });
  }

  undo(): void {
    void this.enqueue(() => this.editor.undo());
  }

  redo(): void {
    void this.enqueue(() => this.editor.redo());
  }

  format(): Promise<void> {
    return this.enqueue(async () => {
      const before = this.editor.text;
      const { text } = await ask("format", { text: before });
      if (this.editor.text !== before) throw new Error("The text changed in the meantime, so it was not formatted.");
      if (text === before) notify("It is formatted already.");
      this.editor.replace(text);
    });
  }

  /** Resolves when the edits that were asked for so far are in the text. */
  async whenEdited(): Promise<void> {
    do {
      await this.queue;
      // The canvas asks for its next edit only when the last is done.
      await new Promise((resolve) => setTimeout(resolve));
    } while (this.pending.value > 0);
  }

  reveal(spans: Span[], focus = false): void {
    // The spans of a stale document are of another text.
    this.editor.reveal(this.isReadingCurrent ? spans : [], focus);
  }

  async write(document: ProgramDocument): Promise<string> {
    return (await ask("write", { document })).text;
  }

  async read(text: string): Promise<ProgramDocument | undefined> {
    return (await ask("read", { text: text.replace(/\r\n?/g, "\n") })).document;
  }

  async extend(arrows: Arrow[], period?: number): Promise<Rule[]> {
    return (await ask("extend", { arrows, period, tasks: this.analysis.job.tasks, text: this.editor.text })).rules;
  }

  private get isReadingCurrent(): boolean {
    const { parsed } = this.analysis;
    return !this.reading.stale && this.reading.document === parsed.document && parsed.text === this.editor.text;
  }

  private enqueue(work: () => void | Promise<void>): Promise<void> {
    this.pending.value++;
    const done = this.queue.then(work).finally(() => this.pending.value--);
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Each key brings four pieces of news. The canvas is drawn once for all of them, and after the preview. */
  private publishSoon(): void {
    if (this.lag === undefined) {
      this.pending.value++;
      this.lag = setTimeout(() => this.publish(), MOST_LAG_MS);
    }
    if (this.analysis.isComplete)
      requestAnimationFrame(() => setTimeout(() => this.analysis.isComplete && this.publish()));
  }

  private publish(): void {
    const next = this.presentReading();
    if (!isSameReading(this.reading, next)) {
      this.reading = next;
      this.readings.emit(next);
    }
    this.publishCursor();
    if (this.lag === undefined) return;
    clearTimeout(this.lag);
    this.lag = undefined;
    this.pending.value--;
  }

  private presentReading(): Reading {
    const { parsed, job, sketch, diagnostics } = this.analysis;
    const { document } = parsed;
    const { tasks } = job;
    const last = this.reading;
    if (parsed.text === job.text) return { document, stale: false, tasks, sketch: sketch?.answer, diagnostics };
    if (last.document !== document) return { document, stale: true, tasks, diagnostics: [] };
    return { ...last, stale: true, tasks, sketch: last.tasks === tasks ? last.sketch : undefined };
  }

  /** Not before the canvas has the document that the position is in. */
  private publishCursor(): void {
    if (!this.hasCursorMoved || !this.isReadingCurrent) return;
    this.hasCursorMoved = false;
    this.cursors.emit(this.editor.cursor);
  }
}
