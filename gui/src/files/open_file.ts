// Which file the text belongs to, and whether it has been saved. Both outlive a reload of the page.

import type { Answer } from "../api/client";
import type { Editor } from "../editor/editor";
import { NO_OPTIONS, type Settings } from "../program/settings";
import { Signal } from "../signal";
import { recall, remember } from "../storage";
import { notify } from "../widgets/notice";

/** Where the text came from. */
export interface Origin {
  /** The path, or for what has never been saved, a name to suggest. */
  name: string;
  /** The user gave the name, so the first save need not ask for it. */
  isNamed?: boolean;
  /** Of the file on disk, if there is one. */
  version?: string;
  /** As it was opened or last saved; `null` if the file has gone. */
  text: string | null;
}

/** What the studio was started in, and with. */
type Launch = Pick<Answer<"session">, "folder" | "path" | "example">;

interface Draft {
  launch?: Launch;
  origin: Origin;
  text: string;
}

export const UNTITLED: Origin = { name: "untitled.ncptl", text: "" };

const DRAFT_DELAY_MS = 300;

function lastDraft(): Draft | undefined {
  try {
    return JSON.parse(recall("draft") ?? "") as Draft;
  } catch {
    return undefined;
  }
}

export class OpenFile {
  readonly changed = new Signal();
  private from = UNTITLED;
  private launch?: Launch;

  constructor(
    private readonly editor: Editor,
    private readonly settings: Settings,
  ) {
    let timer: number | undefined;
    editor.changed.listen(() => this.changed.emit());
    this.changed.listen(() => {
      clearTimeout(timer);
      timer = setTimeout(() => this.keepDraft(), DRAFT_DELAY_MS);
    });
    addEventListener("pagehide", () => this.keepDraft());
    addEventListener("beforeunload", (event) => {
      if (this.isModified) event.preventDefault();
    });
  }

  get origin(): Origin {
    return this.from;
  }

  set origin(origin: Origin) {
    this.from = origin;
    this.settings.path.value = origin.name;
    this.changed.emit();
  }

  /** If it is on disk. */
  get path(): string | undefined {
    return this.from.version === undefined ? undefined : this.from.name;
  }

  /** The name without folders and suffix. */
  get stem(): string {
    return this.from.name.replace(/^.*\/|\.ncptl$/g, "");
  }

  get text(): string {
    return this.editor.text;
  }

  get isModified(): boolean {
    return this.text !== this.from.text;
  }

  load(origin: Origin, text = origin.text ?? ""): void {
    this.settings.options.value = NO_OPTIONS;
    this.origin = origin;
    this.editor.load(text);
  }

  /** Takes what is now on disk, as a step that can be undone. */
  revert(origin: Origin & { text: string }): void {
    this.origin = origin;
    this.editor.replace(origin.text);
  }

  /** Brings back what this tab had before it was reloaded, if anything. */
  recover(): void {
    const draft = lastDraft();
    this.launch = draft?.launch;
    this.load(draft?.origin ?? UNTITLED, draft?.text);
    if (this.isModified) notify("Your unsaved text has been recovered.");
  }

  /** Says whether the studio was started in the same way when the text was loaded. */
  enter({ folder, path, example }: Launch): boolean {
    const before = this.launch;
    this.launch = { folder, path, example };
    // In another folder, the same path is another file.
    if (folder !== before?.folder) this.origin = { name: this.from.name, text: this.from.text };
    return JSON.stringify(before) === JSON.stringify(this.launch);
  }

  private keepDraft(): void {
    remember("draft", JSON.stringify({ launch: this.launch, origin: this.from, text: this.text } satisfies Draft));
  }
}
