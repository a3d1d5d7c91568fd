// The form for the selected steps. Steps of one kind are edited together.

import type { ProgramDocument, Step, Touch } from "../api/document";
import { asMeasurement } from "../edits/measure";
import { found, isCompound, keyOf, stepsAt, type Path } from "../edits/paths";
import { columnSections } from "./columns";
import { commentsControl, commentSection } from "./comments";
import { bare, line, Subjects, type Form, type Line, type Section } from "./form";
import { conditionLines, repeatLines, timedLines } from "./frames";
import { messageSections, receivingSection, timingChoices, valueSections } from "./messages";
import { durationLine, sizeLine } from "./quantities";
import { PEERS, SUBJECTS, taskLines } from "./tasks";

export const TITLES: Record<Step["kind"], string> = {
  send: "Send",
  receive: "Receive",
  multicast: "Multicast",
  gather: "Gather",
  scatter: "Scatter",
  exchange: "Exchange",
  reduce: "Reduce",
  reduce_scatter: "Reduce and scatter",
  scan: "Scan",
  exclusive_scan: "Exclusive scan",
  synchronize: "Synchronize",
  await: "Wait",
  compute: "Compute",
  sleep: "Sleep",
  touch: "Touch memory",
  reset: "Reset counters",
  store: "Store counters",
  restore: "Restore counters",
  aggregate: "Compute aggregates",
  log: "Log",
  text: "Statement",
  block: "Block",
  repeat: "Repeat",
  timed: "Timed loop",
  for_each: "For each",
  let: "Let",
  if: "If",
};

type Of<Kind extends Step["kind"], Some = Step> = Some extends { kind: infer Kinds }
  ? Kind extends Kinds
    ? Some
    : never
  : never;

/** An edit may have put another step at the path by the time that a field is left. */
function select<Kind extends Step["kind"]>(shown: ProgramDocument, paths: readonly Path[], kind: Kind) {
  return new Subjects(shown, (document) =>
    stepsAt(document, paths).map((step) => found(step.kind === kind ? step : undefined) as Of<Kind>),
  );
}

function touchLines(steps: Subjects<Touch>): Line[] {
  const random = steps.control(
    { name: "Random stride", type: "check" },
    (step) => (step.stride === "random" ? "on" : ""),
    (step, value) => (step.stride = value ? "random" : undefined),
  );
  const stride = {
    name: "Stride",
    hint: "one item",
    get: (step: Touch) => (step.stride === "random" ? undefined : step.stride),
    set: (step: Touch, size: Touch["size"]) => (step.stride = size),
  };
  return [
    sizeLine(steps, { name: "Region", hint: "0", get: (step) => step.size, set: (step, size) => (step.size = size) }),
    sizeLine(
      steps,
      { name: "Items", hint: "all", get: (step) => step.items, set: (step, to) => (step.items = to) },
      true,
    ),
    line(steps.text("times", "Times", "1")),
    ...(random.value ? [] : [sizeLine(steps, stride, true)]),
    bare(random),
  ];
}

function sectionsOf(document: ProgramDocument, paths: readonly Path[], kind: Step["kind"]): Section[] {
  const of = <Kind extends Step["kind"]>(known: Kind) => select(document, paths, known);
  // Only for the fields that all steps without a body share.
  const actors = of(kind as "exchange");
  const tasks = (name = "Who", ...more: Line[]): Section => ({
    title: "Tasks",
    lines: [...taskLines(actors, "tasks", name, SUBJECTS), ...more],
  });
  const grouped = (): Line => line(actors.text("grouped_by", "Grouped by", "one group"));
  const settings = (...lines: Line[]): Section => ({ title: "Settings", lines });

  switch (kind) {
    case "send":
      return [
        ...messageSections(
          of(kind).part((step) => step.message),
          "Sending end",
        ),
        receivingSection(of(kind)),
        tasks("From", ...taskLines(of(kind), "peers", "To", PEERS)),
      ];
    case "receive":
      return [
        ...messageSections(
          of(kind).part((step) => step.message),
          "Options",
        ),
        tasks("Who", ...taskLines(of(kind), "peers", "From", SUBJECTS)),
      ];
    case "multicast":
    case "gather":
    case "scatter":
      return [
        ...messageSections(
          of(kind).part((step) => step.message),
          "Options",
        ),
        tasks("From", ...taskLines(of(kind), "peers", "To", kind === "multicast" ? PEERS : SUBJECTS), grouped()),
      ];
    case "exchange":
      return [
        ...messageSections(
          of(kind).part((step) => step.message),
          "Options",
        ),
        tasks("Who", grouped()),
      ];
    case "reduce":
      return [
        ...valueSections(of(kind)),
        tasks("From", ...taskLines(of(kind), "peers", "To", SUBJECTS, "all who take part"), grouped()),
      ];
    case "reduce_scatter":
    case "scan":
    case "exclusive_scan":
      return [...valueSections(of(kind)), tasks("Who", grouped())];
    case "synchronize":
      return [
        tasks("Who", grouped()),
        settings(
          line(of(kind).choice("timing", "Timing", timingChoices("blocking"))),
          line(of(kind).text("name", "Name", "to wait for it by", "prose")),
        ),
      ];
    case "await":
      return [tasks(), settings(line(of(kind).text("name", "Name", "everything pending", "prose")))];
    case "compute":
    case "sleep":
      return [
        settings(
          durationLine(of(kind), {
            name: "Duration",
            get: (step) => step.duration,
            set: (step, duration) => (step.duration = found(duration)),
          }),
        ),
        tasks(),
      ];
    case "touch":
      return [settings(...touchLines(of(kind))), tasks()];
    case "log":
      return [...(paths.length === 1 ? columnSections(of(kind)) : []), tasks()];
    case "text":
      return [{ title: "Text", lines: [bare(of(kind).text("text", "Statement", undefined, "source"))] }];
    case "repeat":
      return [settings(...repeatLines(of(kind)))];
    case "timed":
      return [settings(...timedLines(of(kind)))];
    case "for_each":
      return [settings(line(of(kind).text("variable", "Variable")), line(of(kind).text("ranges", "Values")))];
    case "let":
      return [settings(line(of(kind).text("bindings", "Bindings")))];
    case "if":
      return [settings(...conditionLines(of(kind)))];
    case "block":
      return [];
    default:
      return [tasks()];
  }
}

function commentsOfStep(document: ProgramDocument, path: Path): Section {
  const steps = new Subjects(document, (some) => stepsAt(some, [path]));
  const section = commentSection(steps);
  if (!steps.all.every(isCompound)) return section;
  const bodies = steps.part((step) => found(isCompound(step) ? step.body : undefined));
  const closing = commentsControl(bodies, "closing", "Comment at the end");
  return { ...section, lines: [...section.lines, bare(closing)], folded: section.folded && closing.value === "" };
}

function measurementSections(document: ProgramDocument, reset: Path, log: Path): Section[] {
  const [resets, logs] = [select(document, [reset], "reset"), select(document, [log], "log")];
  const lines = [
    ...taskLines(resets, "tasks", "Reset by", SUBJECTS),
    ...taskLines(logs, "tasks", "Logged by", SUBJECTS),
  ];
  return [...columnSections(logs), { title: "Tasks", lines }, commentsOfStep(document, reset)];
}

export function stepsForm(document: ProgramDocument, paths: readonly Path[]): Omit<Form, "problems"> {
  const kinds = stepsAt(document, paths).map((step) => step.kind);
  const subject = `${paths.map(keyOf).join()} ${kinds.join()}`;
  const measurement = asMeasurement(document, paths);
  if (measurement) return { subject, title: "Measurement", sections: measurementSections(document, ...measurement) };

  const [path, kind] = [found(paths[0]), found(kinds[0])];
  if (paths.length === 1) {
    return {
      subject,
      title: TITLES[kind],
      sections: [...sectionsOf(document, paths, kind), commentsOfStep(document, path)],
    };
  }
  // Among steps of several kinds it is the sends that one would want to change together.
  const common = kinds.every((other) => other === kind) && kind !== "text" ? kind : "send";
  const alike = paths.filter((_, index) => kinds[index] === common);
  if (alike.length === 0) {
    const note = "Wrap them in a loop, a condition or a measurement, or drag them to another place.";
    return { subject, title: `${paths.length} steps`, sections: [{ title: "Selection", lines: [], note }] };
  }
  const title = `${TITLES[common]} (${alike.length === paths.length ? "" : `${alike.length} of `}${paths.length} steps)`;
  return { subject, title, sections: sectionsOf(document, alike, common) };
}
