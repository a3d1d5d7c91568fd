// The program's command-line options.

import type { Parameter, ProgramDocument } from "../api/document";
import { freshName, wordsIn } from "./names";

export const parametersOf = (document: ProgramDocument): Parameter[] =>
  document.declarations.filter((declaration) => declaration.kind === "parameter");

/** Changes whichever of its option's two names another parameter has. */
export function declare(document: ProgramDocument, parameter: Parameter): void {
  const others = parametersOf(document);
  const taken = new Set(others.flatMap((other) => [other.long_name.toLowerCase(), other.short_name]));
  parameter.long_name = freshName(parameter.long_name, taken);
  const letters = `${parameter.name.toLowerCase()}abcdefghijklmnopqrstuvwxyz0123456789`.match(/[a-z\d]/g) ?? [];
  const short = [parameter.short_name, ...letters.map((letter) => `-${letter}`)].find((name) => !taken.has(name));
  if (short === undefined) throw new Error("Every short option is taken.");
  parameter.short_name = short;
  const last = document.declarations.findLastIndex((declaration) => declaration.kind === "parameter");
  document.declarations.splice(last < 0 ? document.declarations.length : last + 1, 0, parameter);
}

/** Gives the name that it got. */
export function addParameter(document: ProgramDocument, wanted: string, description: string, value: string): string {
  const name = freshName(wanted, wordsIn(document));
  const short_name = `-${name.charAt(0)}`;
  declare(document, { kind: "parameter", name, description, long_name: `--${name}`, short_name, default: value });
  return name;
}
