// A sweep's column is headed "Bytes" only while its variable is the size of a message in bytes.

import type { Column, ForEach, ProgramDocument } from "../api/document";
import { withInner } from "./paths";

export const BYTES = "Bytes";

export const isSizeInBytes = (variable: string, loop: ForEach): boolean =>
  withInner(loop.body.steps).some(
    (step) => "message" in step && step.message.size?.unit === "byte" && step.message.size.amount === variable,
  );

function sizeColumns(document: ProgramDocument): { column: Column; loop: ForEach }[] {
  return withInner(document.sentences.flatMap(({ steps }) => steps))
    .filter((step) => step.kind === "for_each")
    .flatMap((loop) =>
      withInner(loop.body.steps)
        .flatMap((step) => (step.kind === "log" ? step.columns : []))
        .filter(({ value, heading }) => value === loop.variable && heading === BYTES)
        .map((column) => ({ column, loop })),
    );
}

export function keepingSizeColumns<Result>(document: ProgramDocument, edit: () => Result): Result {
  const before = sizeColumns(document).filter(({ column, loop }) => isSizeInBytes(column.value, loop));
  const result = edit();
  for (const { column, loop } of before) {
    const hasMessages = withInner(loop.body.steps).some((step) => "message" in step);
    if (column.heading === BYTES && column.value === loop.variable && hasMessages && !isSizeInBytes(column.value, loop))
      column.heading = column.value;
  }
  return result;
}
