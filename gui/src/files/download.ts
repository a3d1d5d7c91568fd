import { html } from "../dom";

const KEPT_MS = 60_000;

/** Hands a file to the browser, which needs no server for that. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
