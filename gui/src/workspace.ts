// What the canvas needs from the rest of the page. The editor's text is the only state of the program, so both sides
// share one history.

import type { ProgramDocument, Span } from "./api/document";
import type { Arrow, Rule, Sketch } from "./api/drawing";
import type { Diagnostic } from "./api/routes";

/** The program as it was last read. */
export interface Reading {
  document: ProgramDocument;
  /** The text has changed since, or has a syntax error: the document may be shown but not edited. */
  stale: boolean;
  tasks: number;
  /** Of this very document and task count. It comes a little later, and for a runaway program never. */
  sketch?: Sketch;
  /** The compiler's and those of `check`. */
  diagnostics: Diagnostic[];
}

export interface Workspace {
  /** Calls the listener when the reading changes; while the user types, a moment later. */
  onReading(listener: (reading: Reading) => void): void;
  /** Calls the listener when the user moves the editor's cursor. */
  onCursor(listener: (at: number) => void): void;

  /**
   * Runs `change` on a copy of the current document, once earlier edits are done, and makes the result the editor's
   * text as one step of its history. Resolves after the listeners have had the new document. Rejects with a message
   * for the user, and changes nothing, if the text has a syntax error or the server refuses the document.
   */
  edit(change: (document: ProgramDocument) => void): Promise<void>;
  undo(): void;
  redo(): void;

  /** Marks these places in the editor and scrolls to the first; `focus` also moves the keyboard there. */
  reveal(spans: Span[], focus?: boolean): void;
  /** Tells the user, briefly. */
  notify(message: string): void;

  /** For the clipboard. `read` gives nothing if the text has a syntax error. */
  write(document: ProgramDocument): Promise<string>;
  read(text: string): Promise<ProgramDocument | undefined>;
  extend(arrows: Arrow[], period?: number): Promise<Rule[]>;
}
