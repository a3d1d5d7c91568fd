// Finds a home for the comments of steps that an edit does away with.

import type { Body, ProgramDocument, Written } from "../api/document";
import { bodyAround, stepAt, type Place } from "./paths";

export type Comments = (string | null)[];

const lineOf = (remark: string | undefined): Comments => (remark === undefined ? [] : [remark]);

export function commentsOf({ comments = [], inside = [], remark }: Written): Comments {
  return [...comments, ...inside, ...lineOf(remark)];
}

export const commentsAtEndOf = ({ closing = [], remark }: Body): Comments => [...closing, ...lineOf(remark)];

/** Puts the comments above whatever follows `place`. */
export function leaveComments(document: ProgramDocument, place: Place, comments: Comments): void {
  if (comments.every((line) => line === null)) return;
  const body = bodyAround(document, place);
  const later = document.sentences.slice((place[0] ?? 0) + 1).flatMap((sentence) => sentence.steps);
  const sentence = document.sentences[place[0] ?? 0];
  const enclosure = body ?? (sentence?.closing?.length && sentence.steps.length > 0 ? sentence : undefined);
  const next = stepAt(document, place) ?? (enclosure ? undefined : later[0]);
  const holder = enclosure ?? document;
  if (next) next.comments = [...comments, ...(next.comments ?? [])];
  else holder.closing = [...comments, ...(holder.closing ?? [])];
}
