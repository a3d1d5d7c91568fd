// Part of a program as a program of its own, and a program as part of another.

import type { Declaration, Parameter, ProgramDocument, Step } from "../api/document";
import { insert } from "./arrange";
import { commentsOf, leaveComments, type Comments } from "./comments";
import { wordsIn } from "./names";
import { declare, parametersOf } from "./parameters";
import { after, found, indexOf, pathsOf, stepsAt, type Path, type Place } from "./paths";

/** The steps, with the parameters that they mention. */
export function excerpt(document: ProgramDocument, paths: readonly Path[]): ProgramDocument {
  const sentences = [...new Set(paths.map(([sentence]) => sentence))].map((index) => ({
    steps: stepsAt(
      document,
      paths.filter(([sentence]) => sentence === index),
    ),
  }));
  const words = wordsIn(sentences);
  const declarations = parametersOf(document).filter(({ name }) => words.has(name.toLowerCase()));
  return { schema: document.schema, declarations, sentences };
}

/** The pasted parameters that the document has too, with another default. The document's own stay. */
export function clashes(document: ProgramDocument, pasted: ProgramDocument): Parameter[] {
  return parametersOf(pasted).filter((parameter) => {
    const own = twinOf(document, parameter);
    return own?.kind === "parameter" && own.default !== parameter.default;
  });
}

function twinOf(document: ProgramDocument, declaration: Declaration): Declaration | undefined {
  const identity = (some: Declaration): string => (some.kind === "text" ? some.text : some.name).toLowerCase();
  return document.declarations.find((own) => identity(own) === identity(declaration));
}

function adopt(document: ProgramDocument, declaration: Declaration): void {
  const twin = twinOf(document, declaration);
  if (twin) {
    const known = [...commentsOf(twin), ...(document.opening ?? [])];
    const fresh = [...commentsOf(declaration), ...(declaration.closing ?? [])].filter(
      (line) => line !== null && !known.includes(line),
    );
    if (fresh.length > 0) twin.comments = [...(twin.comments ?? []), ...fresh];
  } else if (declaration.kind === "parameter") declare(document, declaration);
  else document.declarations.push(declaration);
}

export function paste(document: ProgramDocument, place: Place, pasted: ProgramDocument): Step[] {
  const isBlank = document.sentences.length + document.declarations.length === 0;
  const opening: Comments = isBlank ? [] : (pasted.opening ?? []);
  if (isBlank && pasted.opening) document.opening = [...(document.opening ?? []), ...pasted.opening];
  for (const declaration of pasted.declarations) adopt(document, declaration);

  const steps = pasted.sentences.flatMap((sentence) => sentence.steps);
  insert(document, place, steps);
  // Each sentence has a table of its own, so they stay apart wherever they can.
  if (place.length === 2) {
    const [index = 0] = place;
    const host = found(document.sentences[index]);
    const heads = pasted.sentences.slice(0, -1).map((sentence, nth) => ({
      steps: host.steps.splice(0, sentence.steps.length + (nth === 0 ? indexOf(place) : 0)),
    }));
    document.sentences.splice(index, 0, ...heads);
  }
  for (const sentence of pasted.sentences) {
    const end = pathsOf(document, sentence.steps).at(-1);
    if (end) leaveComments(document, after(end), sentence.closing ?? []);
  }
  const last = pathsOf(document, steps).at(-1);
  leaveComments(document, last ? after(last) : place, pasted.closing ?? []);
  leaveComments(document, place, opening);
  return steps;
}
