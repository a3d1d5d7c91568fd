// What the server says about the editor's text under the present settings. Nothing here is ever of an older text,
// except `parsed`, which says so.

import { type Answer, ask, connection, type Question } from "../api/client";
import type { ProgramDocument } from "../api/document";
import type { Sketch } from "../api/drawing";
import type { Diagnostic } from "../api/routes";
import type { Editor } from "../editor/editor";
import { Signal } from "../signal";
import { Latest, type Outcome } from "./latest";
import { commandLine, type Settings } from "./settings";

export type Job = Question<"sketch">;

export function isSameJob(one: Job, other: Job): boolean {
  const settingsOf = ({ tasks, options, path }: Job) => JSON.stringify([tasks, options, path]);
  return one.text === other.text && settingsOf(one) === settingsOf(other);
}

/** The last text without a syntax error. */
interface Parsed {
  text?: string;
  document: ProgramDocument;
}

const NOTHING_PARSED: Parsed = { document: { schema: "parlance.program/1", declarations: [], sentences: [] } };

export class Analysis {
  readonly changed = new Signal();
  parsed = NOTHING_PARSED;
  job: Job;

  private readonly reads = new Latest(
    (text: string) => ask("read", { text }),
    1,
    () => this.follow(),
  );
  private readonly sketches = new Latest(
    (job: Job) => ask("sketch", job),
    2,
    () => this.changed.emit(),
  );
  private readonly previews = new Latest(
    (job: Job) => ask("preview", { ...job, machine: this.settings.machine.value || undefined }),
    2,
    () => this.changed.emit(),
  );

  constructor(
    private readonly editor: Editor,
    private readonly settings: Settings,
  ) {
    this.job = this.presentJob();
    editor.changed.listen(({ isNewProgram, reading }) => {
      if (isNewProgram) this.parsed = NOTHING_PARSED;
      this.reads.want(editor.text, reading);
      this.follow(true);
    });
    for (const setting of [settings.tasks, settings.options, settings.path])
      setting.changed.listen(() => this.follow());
    settings.machine.changed.listen(() => {
      this.previews.want(this.job);
      this.changed.emit();
    });
    connection.changed.listen((state) => {
      if (state === "open") this.askAgain();
    });
  }

  get reading(): Outcome<Answer<"read">> | undefined {
    return this.reads.outcome;
  }

  get sketch(): Outcome<Sketch> | undefined {
    return this.sketches.outcome;
  }

  get preview(): Outcome<Answer<"preview">> | undefined {
    return this.previews.outcome;
  }

  get isComplete(): boolean {
    return [this.reading, this.sketch, this.preview].every((outcome) => outcome !== undefined);
  }

  /** The compiler's and those of `check`, each once, errors first. */
  get diagnostics(): Diagnostic[] {
    const all = [this.reading, this.preview].flatMap((outcome) => outcome?.answer?.diagnostics ?? []);
    const distinct = new Map(all.map((found) => [`${found.from} ${found.kind} ${found.message}`, found]));
    const rank = ({ severity }: Diagnostic) => (severity === "error" ? 0 : 1);
    return [...distinct.values()].sort((one, other) => rank(one) - rank(other));
  }

  askAgain(): void {
    this.reads.want(this.editor.text, this.reading?.answer);
    this.follow(true);
  }

  private presentJob(): Job {
    const { tasks, options, path } = this.settings;
    const words = commandLine(options.value, this.parsed.document);
    return { text: this.editor.text, tasks: tasks.value, options: words, path: path.value };
  }

  /** The preview does not wait for the reading: it is asked for again in the rare case that the options depend on it. */
  private follow(evenIfSame = false): void {
    const document = this.reading?.answer?.document;
    if (document) this.parsed = { text: this.editor.text, document };
    const job = this.presentJob();
    if (evenIfSame || !isSameJob(job, this.job)) {
      this.job = job;
      this.previews.want(job);
      this.sketches.want(job);
    }
    this.changed.emit();
  }
}
