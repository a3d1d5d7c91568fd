// The form for the program as a whole: its parameters, its other declarations, and the comments around it.

import type { Declaration, Parameter, ProgramDocument } from "../api/document";
import { addParameter } from "../edits/parameters";
import { found } from "../edits/paths";
import { commentsControl, remarkControl } from "./comments";
import { bare, line, Subjects, type Form, type Line, type Section } from "./form";

function parameterLines(parameter: Subjects<Parameter>): Line[] {
  return [
    line(parameter.text("name", "Name")),
    line(parameter.text("default", "Default")),
    line(parameter.text("description", "Description", undefined, "prose")),
    line(parameter.text("long_name", "Option"), parameter.text("short_name", "Short option")),
  ];
}

/** Sections are told apart by their titles, so these do not change when a parameter is renamed. */
export function declarationTitle({ declarations }: ProgramDocument, index: number): string {
  const { kind } = found(declarations[index]);
  const nth = declarations.slice(0, index + 1).filter((other) => other.kind === kind).length;
  return `${kind === "text" ? "Declaration" : "Parameter"} ${nth}`;
}

function declarationSection(program: Subjects<ProgramDocument>, shown: ProgramDocument, index: number): Section {
  const { kind, comments = [], remark } = found(shown.declarations[index]);
  const own = <Some extends Declaration>() =>
    program.part(
      ({ declarations }) => found(declarations[index]?.kind === kind ? declarations[index] : undefined) as Some,
    );
  const fields =
    kind === "parameter"
      ? parameterLines(own<Parameter>())
      : [bare(own<Declaration>().text("text", "Declaration", undefined, "source"))];
  const above = commentsControl(own<Declaration>(), "comments", "Comment above");
  return {
    title: declarationTitle(shown, index),
    folded: kind === "text",
    lines: [
      ...fields,
      ...(comments.some((comment) => comment !== null) ? [bare(above)] : []),
      ...(remark === undefined ? [] : [line(remarkControl(own<Declaration>()))]),
      bare(program.button("Remove", "Remove", ({ declarations }) => declarations.splice(index, 1))),
    ],
  };
}

export function programForm(shown: ProgramDocument): Omit<Form, "problems"> {
  const program = new Subjects(shown, (document) => [document]);
  const add = program.button("Add a parameter", "Add a parameter", (document) =>
    addParameter(document, "n", "What it sets", "1"),
  );
  const comments = [
    commentsControl(program, "opening", "Comment at the top"),
    commentsControl(program, "closing", "Comment at the end"),
  ];
  const note = "A parameter is a command-line option. Use its name in any field.";
  return {
    subject: "program",
    title: "Program",
    sections: [
      { title: "Parameters", note, lines: [bare(add)] },
      ...shown.declarations.map((_, index) => declarationSection(program, shown, index)),
      { title: "Comments", lines: comments.map((control) => bare(control)), folded: true },
    ],
  };
}
