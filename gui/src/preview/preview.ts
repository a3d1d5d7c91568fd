// The verdict of `check`, the problems and the diagram, as they follow the text.

import "./preview.css";

import type { Answer } from "../api/client";
import type { Named } from "../api/routes";
import { type Child, html, icon, setChildren } from "../dom";
import type { Editor } from "../editor/editor";
import type { Analysis } from "../program/analysis";
import type { Outcome } from "../program/latest";
import type { Settings } from "../program/settings";
import { textButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";
import { pictureOf } from "../widgets/picture";
import { capitalized } from "../wording";
import { optionsForm } from "./options";
import { problemItems } from "./problems";
import { Viewer } from "./viewer";

const TONES = { ok: "ok", buffering: "warning", refused: "warning", fault: "error", error: "error" } as const;

/** Laying out more would hold up the next keystroke. */
const MOST_CHARACTERS_UNASKED = 1_000_000;

/** Most answers come sooner, and dimming for those would only flicker. */
const GRACE_MS = 150;

export class Preview {
  readonly element: HTMLElement;
  readonly tools: HTMLElement;

  private readonly machines = html("select", { "aria-label": "Machine", title: "The machine whose times are shown" });
  private readonly verdict = html("div", { class: "verdict", role: "status", "aria-label": "Verdict" });
  private readonly problems = html("ul", { class: "problems", "aria-label": "Problems" });
  private readonly remark = html("div", { class: "empty", hidden: true });
  private readonly viewer = new Viewer((first, last) => {
    if (this.isPictureCurrent) this.editor.reveal([this.editor.spanOfLines(first, last)], true);
  });
  private shown?: Outcome<Answer<"preview">>;
  private shownProblems = "";
  private listedText = "";
  private isPictureCurrent = false;
  private grace?: number;

  constructor(
    private readonly editor: Editor,
    private readonly analysis: Analysis,
    private readonly settings: Settings,
    private readonly browseExamples: () => void,
  ) {
    const options = optionsForm(analysis, settings);
    this.offerMachines([]);
    this.machines.addEventListener("change", () => (settings.machine.value = this.machines.value));
    this.tools = html("div", { class: "tools" }, this.machines, options.toggle);
    this.viewer.show(undefined);
    this.element = html(
      "div",
      { class: "preview", role: "tabpanel", "aria-label": "Preview" },
      options.form,
      html(
        "div",
        { class: "verdicts" },
        this.verdict,
        html("div", { class: "verdict busy" }, icon(ICONS.busy), "Checking…"),
      ),
      this.problems,
      html(
        "div",
        { class: "diagram" },
        this.viewer.element,
        this.viewer.controls,
        html("span", { class: "stale-tag" }, "Out of date"),
        this.remark,
      ),
    );
    editor.changed.listen(({ isNewProgram }) => {
      if (!isNewProgram) return;
      this.viewer.show(undefined);
      this.markAge();
    });
    analysis.changed.listen(() => this.update());
  }

  offerMachines(machines: Named[]): void {
    const options = machines.map(({ name, summary }) => html("option", { value: name, title: summary }, name));
    setChildren(this.machines, html("option", { value: "" }, "Logical time"), ...options);
    this.machines.value = this.settings.machine.value;
  }

  private update(): void {
    const { preview, reading, job } = this.analysis;
    if (preview !== this.shown) {
      this.shown = preview;
      this.isPictureCurrent = false;
      if (preview) this.show(preview);
      clearTimeout(this.grace);
      if (preview) this.markAge();
      else this.grace = setTimeout(() => this.markAge(), GRACE_MS);
      this.element.setAttribute("aria-busy", String(!preview));
      if (preview) this.element.dataset.previewOf = String(job.text.length);
      else delete this.element.dataset.previewOf;
    }
    if (reading) this.listProblems();
  }

  private show({ answer, failure = "" }: Outcome<Answer<"preview">>): void {
    const tone = answer ? TONES[answer.verdict] : "error";
    const summary = answer ? capitalized(answer.summary) : `No preview. ${capitalized(failure)}`;
    const retry = !answer && textButton("Try again", () => this.analysis.askAgain());
    this.verdict.className = `verdict ${tone}`;
    this.verdict.dataset.verdict = answer?.verdict ?? "none";
    setChildren(this.verdict, icon(ICONS[tone]), html("span", {}, summary), retry);

    const source = answer?.svg;
    this.remark.hidden = true;
    if (this.analysis.job.text.trim() === "") {
      const invitation = "Draw on the canvas or write a statement, and what it does appears here.";
      this.explain(invitation, textButton("Browse the examples", this.browseExamples));
    } else if (source !== undefined && source.length > MOST_CHARACTERS_UNASKED) {
      const current = this.shown;
      const draw = () => {
        if (this.shown === current) this.draw(source);
      };
      this.explain("This diagram is too large to follow each edit.", textButton("Draw it", draw));
    } else if (source !== undefined) {
      this.draw(source);
    }
  }

  private draw(source: string): void {
    const picture = pictureOf(source);
    this.remark.hidden = true;
    if (picture) this.viewer.show(picture);
    else this.explain("The diagram cannot be shown.");
    this.isPictureCurrent = picture !== undefined;
  }

  private explain(why: string, action?: Child): void {
    this.viewer.show(undefined);
    setChildren(this.remark, html("p", {}, why), action);
    this.remark.hidden = false;
  }

  private markAge(): void {
    this.element.classList.toggle("overdue", !this.shown);
    this.element.classList.toggle("outdated", this.viewer.hasPicture && !this.isPictureCurrent);
  }

  private listProblems(): void {
    const { diagnostics, preview, job } = this.analysis;
    // A list that emptied and filled again with each key would make the diagram jump.
    if (!preview && diagnostics.length === 0) return;
    this.listedText = job.text;
    const wanted = JSON.stringify(diagnostics);
    if (wanted === this.shownProblems) return;
    this.shownProblems = wanted;
    const items = problemItems(diagnostics, (span) => {
      this.editor.reveal(this.listedText === this.editor.text ? [span] : [], true);
    });
    setChildren(this.problems, ...items);
  }
}
