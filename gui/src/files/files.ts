// New, open and save, with the questions that keep anything from being lost.

import { type Answer, ask, failedWith } from "../api/client";
import { html } from "../dom";
import { Cell } from "../signal";
import { textButton } from "../widgets/buttons";
import { choose, showFailure } from "../widgets/dialog";
import { Banner, notify } from "../widgets/notice";
import { capitalized } from "../wording";
import { askForPath } from "./name_dialog";
import { type OpenFile, type Origin, UNTITLED } from "./open_file";
import { pick } from "./picker";

async function fromDisk(path: string): Promise<Origin & { text: string }> {
  const opened = await ask("open", { path });
  return { name: opened.path, version: opened.version, text: opened.text };
}

function fromDiskOrNew(path: string): Promise<Origin> {
  return fromDisk(path).catch((error: unknown) => {
    if (failedWith(error, "missing")) return { name: path, text: "", isNamed: true };
    throw error;
  });
}

async function fromExamples(name: string): Promise<Origin & { text: string }> {
  return { name: `${name}.ncptl`, text: (await ask("example", { name })).text };
}

export class Files {
  readonly banner = new Banner("warning");
  /** How many commands are waiting or under way. They take turns, so that each sees what the last one left. */
  readonly pending = new Cell(0);
  private queue = Promise.resolve();
  private session?: Answer<"session">;
  /** The version on disk that the user has chosen not to load. */
  private declinedVersion?: string;

  /** `whenEdited` resolves once the text has every edit that the user has made. */
  constructor(
    private readonly file: OpenFile,
    private readonly whenEdited: () => Promise<void>,
  ) {}

  /** Opens what the command line named, unless this tab has something of its own. */
  begin(session: Answer<"session">): Promise<void> {
    this.session = session;
    return this.command("Could not open the program", async () => {
      const { path, example } = session;
      const isReloaded = this.file.enter(session);
      if (isReloaded || this.file.isModified) return this.compareWithDisk();
      if (path !== undefined) return this.switchTo(() => fromDiskOrNew(path));
      if (example !== undefined) return this.switchTo(() => fromExamples(example));
      return this.switchTo(() => Promise.resolve(UNTITLED));
    });
  }

  startNew(): void {
    void this.command("Could not start a new program", () => this.switchTo(() => Promise.resolve(UNTITLED)));
  }

  open(): void {
    void this.command("Could not open the file", async () => {
      const path = await pick({
        title: "Open",
        entries: (await ask("files", {})).paths.map((name) => ({ name })),
        whenEmpty: `There is no .ncptl file under ${this.session?.folder ?? "the studio's folder"}.`,
        textOf: async (name) => (await fromDisk(name)).text,
      });
      if (path !== undefined) await this.switchTo(() => fromDisk(path));
    });
  }

  openExample(): void {
    void this.command("Could not open the example", async () => {
      const name = await pick({
        title: "Examples",
        entries: this.session?.examples ?? [],
        whenEmpty: "The server has listed no examples.",
        textOf: async (name) => (await fromExamples(name)).text,
      });
      if (name !== undefined) await this.switchTo(() => fromExamples(name));
    });
  }

  save(): void {
    void this.command("Not saved", () => this.saveInPlace());
  }

  saveAs(): void {
    void this.command("Not saved", () => this.saveUnderNewName());
  }

  /** For when the user comes back from another program. */
  lookAtDisk(): void {
    if (this.pending.value === 0) void this.inTurn(() => this.compareWithDisk());
  }

  private inTurn(work: () => Promise<unknown>): Promise<void> {
    this.pending.value++;
    this.queue = this.queue
      .then(work)
      .catch(reportError)
      .then(() => void this.pending.value--);
    return this.queue;
  }

  private command(failure: string, work: () => Promise<unknown>): Promise<void> {
    const edited = this.whenEdited();
    return this.inTurn(() => edited.then(work).catch((error: unknown) => showFailure(failure, error)));
  }

  private async switchTo(fetchOrigin: () => Promise<Origin>): Promise<void> {
    for (;;) {
      if (!(await this.mayDiscard())) return;
      const agreed = this.file.text;
      const origin = await fetchOrigin();
      // What was typed in the meantime needs the question too.
      if (this.file.text !== agreed) continue;
      this.banner.hide();
      this.file.load(origin);
      return;
    }
  }

  private async mayDiscard(): Promise<boolean> {
    while (this.file.isModified) {
      const body = [html("p", {}, `${this.file.origin.name} has changes that are not saved.`)];
      const choice = await choose("Save the changes?", body, ["Discard", "Save"], "Save");
      if (choice !== "Save") return choice === "Discard";
      if (!(await this.saveInPlace())) return false;
    }
    return true;
  }

  private async write(path: string, condition: { version?: string; force?: boolean }): Promise<true> {
    const { text } = this.file;
    const saved = await ask("save", { path, text, ...condition });
    this.file.origin = { name: saved.path, version: saved.version, text };
    this.banner.hide();
    return true;
  }

  private async saveInPlace(): Promise<boolean> {
    const { origin } = this.file;
    const path = origin.isNamed ? origin.name : this.file.path;
    if (path === undefined) return this.saveUnderNewName();
    try {
      return await this.write(path, { version: origin.text === null ? undefined : origin.version });
    } catch (error) {
      if (!failedWith(error, "changed", "exists")) throw error;
    }
    const body = [
      html("p", {}, `Another program has changed ${path} since you opened it. Overwriting loses that change.`),
    ];
    const choice = await choose("The file has changed on disk", body, ["Overwrite", "Load from disk", "Save as…"]);
    if (choice === "Overwrite") return this.write(path, { force: true });
    if (choice === "Save as…") return this.saveUnderNewName();
    if (choice === "Load from disk") await this.revert(path);
    return false;
  }

  private async saveUnderNewName(): Promise<boolean> {
    let path: string | undefined = this.file.origin.name;
    let problem: string | undefined;
    while ((path = await askForPath(this.session?.folder ?? "", path, problem)) !== undefined) {
      problem = undefined;
      try {
        return await this.write(path, path === this.file.path ? { version: this.file.origin.version } : {});
      } catch (error) {
        if (failedWith(error, "exists", "changed")) {
          const body = [html("p", {}, `${path} exists already. Replacing it loses what it holds.`)];
          if (await choose("Replace the file?", body, ["Replace"])) return this.write(path, { force: true });
        } else if (failedWith(error, "invalid", "forbidden", "missing", "failed")) {
          problem = capitalized(error.message);
        } else {
          throw error;
        }
      }
    }
    return false;
  }

  private async revert(path: string): Promise<void> {
    this.file.revert(await fromDisk(path));
    this.banner.hide();
    notify(`Loaded ${path} from disk. Undo brings back your text.`);
  }

  private async compareWithDisk(): Promise<void> {
    const { path, origin } = this.file;
    if (path === undefined) return;
    const onDisk = await fromDisk(path).catch((error: unknown) => {
      if (!failedWith(error, "missing")) return;
      this.file.origin = { ...origin, text: null };
      this.banner.show(
        `${path} is no longer on disk.`,
        textButton("Save it again", () => this.save()),
      );
    });
    if (!onDisk || onDisk.version === this.declinedVersion) return;
    if (onDisk.version === origin.version) {
      this.file.origin = onDisk;
      this.banner.hide();
    } else if (!this.file.isModified || onDisk.text === this.file.text) {
      this.file.revert(onDisk);
      this.banner.hide();
      notify(`${path} changed on disk and has been loaded again.`);
    } else {
      const load = () => void this.command("Could not open the file", () => this.revert(path));
      const keep = () => {
        this.declinedVersion = onDisk.version;
        this.banner.hide();
      };
      const message = `${path} has changed on disk, and you have changes that are not saved.`;
      this.banner.show(message, textButton("Load from disk", load), textButton("Keep my text", keep));
    }
  }
}
