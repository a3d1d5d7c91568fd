// Fields for who does a step, or whom it is done to.

import type { Tasks } from "../api/document";
import { freshName, wordsIn } from "../edits/names";
import { found } from "../edits/paths";
import { line, type Line, type Subjects } from "./form";

const LABELS: Record<Tasks["kind"], string> = {
  one: "one task",
  all: "all tasks",
  others: "all other tasks",
  such_that: "tasks such that…",
  listed: "a list of tasks",
  group: "a named group",
};

export type Kinds = readonly Tasks["kind"][];

export const SUBJECTS: Kinds = ["one", "all", "such_that", "listed", "group"];
export const PEERS: Kinds = ["one", "others", "such_that", "listed", "group"];

function converted(old: Tasks | undefined, kind: Tasks["kind"], unused: string): Tasks {
  const variable = old && "variable" in old ? old.variable : undefined;
  switch (kind) {
    case "one":
      return { kind, task: "0" };
    case "all":
      return { kind, variable };
    case "others":
      return { kind };
    case "such_that":
      return { kind, variable: variable ?? unused, condition: `${variable ?? unused} is even` };
    case "listed":
      return { kind, ranges: old?.kind === "one" ? `{${old.task}}` : "{0, 1}" };
    case "group":
      return { kind, name: "team" };
  }
}

/** `absent` names the choice of leaving the property out. */
export function taskLines<Key extends "tasks" | "peers">(
  steps: Subjects<{ [Name in Key]?: Tasks }>,
  key: Key,
  name: string,
  kinds: Kinds,
  absent?: string,
): Line[] {
  const choices = [...(absent ? [["", absent] as const] : []), ...kinds.map((kind) => [kind, LABELS[kind]] as const)];
  const chooser = steps.control(
    { name, type: "choice", choices },
    (step) => step[key]?.kind,
    (step, value) => {
      const kind = kinds.find((some) => some === value);
      step[key] = kind && converted(step[key], kind, freshName(key === "tasks" ? "t" : "r", wordsIn(step)));
    },
  );
  const of = <Kind extends Tasks["kind"]>(kind: Kind) =>
    steps.part((step) => found(step[key]?.kind === kind ? step[key] : undefined) as Extract<Tasks, { kind: Kind }>);
  switch (chooser.value) {
    case "one":
      return [line(chooser), { label: "Task", controls: [of("one").text("task", `${name} task`)] }];
    case "all":
      return [
        line(chooser),
        { label: "Called", controls: [of("all").text("variable", `${name} variable`, "no name")] },
      ];
    case "such_that":
      return [
        line(chooser),
        { label: "Called", controls: [of("such_that").text("variable", `${name} variable`)] },
        { label: "Such that", controls: [of("such_that").text("condition", `${name} condition`)] },
      ];
    case "listed":
      return [line(chooser), { label: "List", controls: [of("listed").text("ranges", `${name} list`)] }];
    case "group":
      return [line(chooser), { label: "Group", controls: [of("group").text("name", `${name} group`)] }];
    default:
      return [line(chooser)];
  }
}
