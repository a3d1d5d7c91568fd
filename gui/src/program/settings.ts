// What the user chooses besides the text.

import type { ProgramDocument, Parameter } from "../api/document";
import { Cell } from "../signal";
import { recall, remember } from "../storage";

/** The server sketches no more. */
export const MOST_TASKS = 256;
const DEFAULT_TASKS = 16;

export function isTaskCount(count: number): boolean {
  return Number.isInteger(count) && count >= 1 && count <= MOST_TASKS;
}

export interface Options {
  /** By the parameter's long name. */
  values: ReadonlyMap<string, string>;
  /** Words as on a command line. */
  others: string;
}

export const NO_OPTIONS: Options = { values: new Map(), others: "" };

export class Settings {
  readonly tasks = new Cell(DEFAULT_TASKS);
  /** Empty for logical time. */
  readonly machine = new Cell("");
  readonly options = new Cell(NO_OPTIONS);
  /** It heads the diagram, and data files are looked for beside it. */
  readonly path = new Cell<string | undefined>(undefined);

  constructor() {
    const before = Number(recall("tasks"));
    if (isTaskCount(before)) this.tasks.value = before;
    this.tasks.changed.listen((count) => remember("tasks", String(count)));
  }
}

export function parametersOf(document: ProgramDocument): Parameter[] {
  return document.declarations.filter((declaration) => declaration.kind === "parameter");
}

/** Splits at spaces that are not between quotes. */
function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** A value whose parameter is no longer declared is left out. */
export function commandLine({ values, others }: Options, document: ProgramDocument): string[] {
  const given = parametersOf(document).flatMap(({ long_name }) => {
    const value = values.get(long_name)?.trim();
    return value ? [long_name, value] : [];
  });
  return [...given, ...wordsOf(others)];
}
