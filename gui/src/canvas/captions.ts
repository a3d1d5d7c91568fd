// A few words for each step.

import type { Attributes, Column, Duration, Message, Size, Step, Tasks } from "../api/document";
import { TITLES } from "../inspector/steps";

export interface Caption {
  title: string;
  /** What, or how much. */
  detail: string;
  /** Who, and anything unusual. */
  note: string;
}

const SYMBOLS: Partial<Record<Size["unit"] | Duration["unit"], string>> = {
  byte: "B",
  kilobyte: "KiB",
  megabyte: "MiB",
  gigabyte: "GiB",
  nanoseconds: "ns",
  microseconds: "µs",
  milliseconds: "ms",
  seconds: "s",
  minutes: "min",
  hours: "h",
  days: "days",
};

function quantity({ amount = "1", unit }: Size | Duration): string {
  const plural = unit.endsWith("s") || amount === "1" ? unit : `${unit}s`;
  return `${amount} ${(/^[\d.]+$/.test(amount) || unit.endsWith("seconds") ? SYMBOLS[unit] : undefined) ?? plural}`;
}

function who(tasks: Tasks): string {
  switch (tasks.kind) {
    case "one":
      return tasks.task;
    case "all":
      return tasks.variable ? `all ${tasks.variable}` : "all";
    case "others":
      return "all others";
    case "such_that":
      return `${tasks.variable}: ${tasks.condition}`;
    case "listed":
      return tasks.ranges;
    case "group":
      return `group ${tasks.name}`;
  }
}

function subject(tasks: Tasks): string {
  if (tasks.kind === "all") return `all tasks ${tasks.variable ?? ""}`.trim();
  return `${tasks.kind === "one" ? "task" : "tasks"} ${who(tasks)}`;
}

const amountOf = ({ count, size }: Message): string => `${count ? `${count} × ` : ""}${size ? quantity(size) : "0 B"}`;

export function attributesOf(step: Step): Attributes {
  if ("message" in step) return step.message;
  if ("values" in step) return step.values;
  return step.kind === "synchronize" ? step : {};
}

export function columnFormula({ value, aggregate, across }: Column): string {
  const statistics =
    aggregate === undefined || aggregate === "only" ? "" : `${aggregate.replaceAll(" and the ", ", ")} of `;
  return `${statistics}${value}${across ? `; ${across} across tasks` : ""}`;
}

function detailOf(step: Step): string {
  if ("message" in step) return amountOf(step.message);
  if ("values" in step) return quantity({ amount: step.values.count, unit: step.values.type as Size["unit"] });
  switch (step.kind) {
    case "compute":
    case "sleep":
    case "timed":
      return quantity(step.duration);
    case "touch":
      return step.size ? quantity(step.size) : "";
    case "await":
      return step.name === undefined ? "" : `for “${step.name}”`;
    case "repeat":
      return `${step.until ? "at most " : ""}× ${step.count}`;
    case "for_each":
      return `${step.variable} in ${step.ranges}`;
    case "let":
      return step.bindings;
    case "if":
      return step.condition;
    case "log":
      return step.columns.map((column) => `“${column.heading}”`).join(", ");
    case "text":
      return step.text;
    default:
      return "";
  }
}

function notesOf(step: Step): (string | false | undefined)[] {
  if (step.kind === "repeat") {
    const { warmups, until } = step;
    return [warmups && `warm-up × ${warmups}`, until && `until “${until.heading}” is known to ${until.percent}%`];
  }
  if (step.kind === "timed") return [step.warmup && `warm-up ${quantity(step.warmup)}`];
  if (!("tasks" in step)) return [];
  const { timing, handling, name } = attributesOf(step);
  const peers = "peers" in step ? step.peers : undefined;
  return [
    timing === "asynchronously" && "async",
    peers ? `${who(step.tasks)} ${step.kind === "receive" ? "←" : "→"} ${who(peers)}` : subject(step.tasks),
    step.grouped_by && `by ${step.grouped_by}`,
    "operator" in step && step.operator,
    "unsuspecting" in step && "unsuspecting",
    handling === "with verification" && "verified",
    handling === "with data touching" && "touched",
    name && `“${name}”`,
  ];
}

const SHORT_TITLES: Partial<Record<Step["kind"], string>> = { touch: "Touch", timed: "Repeat for" };

export function captionOf(step: Step): Caption {
  return {
    title: SHORT_TITLES[step.kind] ?? TITLES[step.kind],
    detail: detailOf(step),
    note: notesOf(step).filter(Boolean).join(" · "),
  };
}

export function inWords(step: Step): string {
  const { title, detail, note } = captionOf(step);
  return [`${title} ${detail}`.trim(), note].filter(Boolean).join(", ");
}
