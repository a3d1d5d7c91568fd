// Runs the program on this computer, and shows how that went.

import "./run.css";

import { type Answer, ask, failedWith } from "../api/client";
import { type Child, html, icon, setChildren } from "../dom";
import { type Analysis, isSameJob, type Job } from "../program/analysis";
import { Signal } from "../signal";
import { preference, setPreference } from "../storage";
import { choose } from "../widgets/dialog";
import { ICONS } from "../widgets/icons";
import { attempt } from "../widgets/notice";
import { spelled } from "../widgets/shortcut";
import { counted, messageOf } from "../wording";
import { printed, resultsOf } from "./results";

export const RUN_KEYS = "Mod+Enter";
export const STOP_KEYS = "Mod+.";

const STATUS_OF_BAD_VERDICT = 3;

async function isTrusted(code: string): Promise<boolean> {
  const warning = "Running the program compiles this code and runs it with your rights. It can do whatever you can.";
  const body = [html("p", {}, warning), html("pre", { class: "listing framed", tabindex: 0 }, code)];
  return (await choose("Run the embedded code?", body, ["Run it"])) !== undefined;
}

function hiddenWarning(text: string): HTMLElement {
  return html("div", { class: "verdict warning", hidden: true }, icon(ICONS.warning), text);
}

export class Runner {
  readonly started = new Signal();
  readonly element: HTMLElement;
  readonly controls: HTMLElement;

  private readonly backends = html("select", { "aria-label": "Backend", title: "What moves the bytes in a run" });
  private readonly button = html("button", { class: "primary run" });
  private readonly state = html("div", {
    class: "verdict",
    role: "status",
    "aria-label": "State of the run",
    hidden: true,
  });
  private readonly outdated = hiddenWarning("The program or its settings have changed since this run.");
  private readonly mayHang = hiddenWarning("The preview shows a fault, so this run may not end until you stop it.");
  private readonly body = html("div", {
    class: "results-body",
    tabindex: 0,
    role: "group",
    "aria-label": "What the run gave",
  });
  private job?: Job;
  private isRunning = false;
  private trustedText?: string;

  /** `whenEdited` resolves once the text has every edit that the user has made. */
  constructor(
    private readonly analysis: Analysis,
    private readonly whenEdited: () => Promise<void>,
  ) {
    this.element = html(
      "div",
      { class: "results", role: "tabpanel", "aria-label": "Results" },
      this.state,
      this.outdated,
      this.mayHang,
      this.body,
    );
    this.controls = html("div", { class: "run-controls" }, this.backends, this.button);
    const invitation = `Run (${spelled(RUN_KEYS)}) builds the program, runs it on this computer, and plots what it logs.`;
    this.body.append(html("div", { class: "empty" }, html("p", {}, invitation)));
    this.setRunning(false);

    this.button.addEventListener("click", () => (this.isRunning ? this.stop() : this.start()));
    this.backends.addEventListener("change", () => setPreference("backend", this.backends.value));
    analysis.changed.listen(() => this.updateWarnings());
    addEventListener("pagehide", () => this.stop());
  }

  offerBackends(backends: string[]): void {
    const usual = preference("backend");
    const optionFor = (name: string) =>
      html("option", { value: name, selected: name === usual }, name === "mpi" ? "MPI" : name);
    setChildren(this.backends, ...backends.map(optionFor));
  }

  start(): void {
    if (this.isRunning) return;
    this.setRunning(true);
    attempt(() => this.run().finally(() => this.setRunning(false)));
  }

  stop(): void {
    if (this.isRunning) attempt(() => ask("stop", {}, true));
  }

  private async run(): Promise<void> {
    await this.whenEdited();
    const job = (this.job = this.analysis.job);
    const backend = this.backends.value;
    const where = `${counted(job.tasks, "task")} over ${this.backends.selectedOptions[0]?.text ?? backend}`;
    const what = [where, ...(job.options?.length ? [`with ${job.options.join(" ")}`] : [])].join(", ");
    this.updateWarnings();
    setChildren(this.body);
    this.started.emit();

    try {
      const results = await this.launch(job, backend, what).catch(async (error: unknown) => {
        if (!failedWith(error, "untrusted")) throw error;
        this.say("warning", "The program has embedded code.");
        if (!(await isTrusted(error.message))) return undefined;
        this.trustedText = job.text;
        return this.launch(job, backend, what);
      });
      if (results) this.show(results, what);
      else this.say("warning", "Not run, since it has embedded code.");
    } catch (error) {
      if (failedWith(error, "cancelled")) {
        this.say("warning", "Stopped.");
      } else {
        this.say("error", `Could not run ${what}.`);
        setChildren(this.body, printed("Messages", messageOf(error)));
      }
    }
  }

  private async launch(job: Job, backend: string, what: string): Promise<Answer<"run">> {
    const clock = html("span", { class: "position muted", "aria-hidden": "true" });
    const start = performance.now();
    const ticking = setInterval(
      () => (clock.textContent = `${Math.round((performance.now() - start) / 1000)} s`),
      1000,
    );
    this.say("busy", `Building and running ${what}…`, clock);
    try {
      return await ask("run", { ...job, backend, trust: job.text === this.trustedText });
    } finally {
      clearInterval(ticking);
    }
  }

  private show(results: Answer<"run">, what: string): void {
    if (results.status === 0) this.say("ok", `Ran ${what}.`);
    else if (results.status === STATUS_OF_BAD_VERDICT) this.say("error", `Ran ${what}, and an expectation failed.`);
    else this.say("error", `The run of ${what} failed with status ${results.status}.`);
    setChildren(this.body, ...resultsOf(results));
  }

  private say(tone: "ok" | "warning" | "error" | "busy", message: string, extra?: Child): void {
    this.state.className = `verdict ${tone}`;
    this.state.hidden = false;
    setChildren(this.state, icon(ICONS[tone]), html("span", {}, message), extra);
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.mayHang.hidden = true;
    this.button.title = isRunning ? `Stop the run (${spelled(STOP_KEYS)})` : `Run it here (${spelled(RUN_KEYS)})`;
    setChildren(this.button, icon(isRunning ? ICONS.stop : ICONS.run), isRunning ? "Stop" : "Run");
  }

  private updateWarnings(): void {
    // Saving under a name changes nothing that ran.
    const { job, preview } = this.analysis;
    const isCurrent = !this.job || isSameJob({ ...this.job, path: job.path }, job);
    this.outdated.hidden = isCurrent;
    this.mayHang.hidden = !(this.isRunning && isCurrent && preview?.answer?.verdict === "fault");
  }
}
