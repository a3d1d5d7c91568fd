// Every route of the server: POST /api/NAME with a JSON body and `Authorization: Bearer TOKEN`.

import type { ProgramDocument, Span } from "./document";
import type { Arrow, Rule, Sketch } from "./drawing";

export interface Diagnostic extends Span {
  severity: "error" | "warning";
  kind: string;
  message: string;
  line: number;
  column: number;
  fix?: string;
  labels?: (Span & { message: string })[];
}

export type Colour =
  | "comment"
  | "string"
  | "number"
  | "keyword"
  | "control"
  | "verb"
  | "unit"
  | "function"
  | "variable"
  | "predeclared"
  | "operator";

export interface Completion {
  label: string;
  kind: "keyword" | "function" | "variable" | "pattern" | "snippet";
  detail?: string;
  /** If it is not the label. In a snippet, `${1:text}` is a field. */
  insert?: string;
}

export interface Named {
  name: string;
  summary: string;
}

/** A program's text, in which every line ends in LF. */
interface Text {
  text: string;
}

/** A program and how to run it. `options` are its own, as words; `path` says where its data files are looked for. */
interface Job extends Text {
  tasks: number;
  options?: string[];
  path?: string;
}

/**
 * A file's `path` is relative to the studio's folder, and its `version` changes whenever its bytes do. The `path` of
 * `session` may be that of a file which is yet to be saved.
 */
export interface Routes {
  session: [
    object,
    { folder: string; path?: string; example?: string; machines: Named[]; examples: Named[]; backends: string[] },
  ];
  files: [object, { paths: string[] }];
  open: [{ path: string }, Text & { path: string; version: string }];
  /** Without a version the file must not exist yet. Fails with `changed` or `exists`, unless forced. */
  save: [Text & { path: string; version?: string; force?: boolean }, { path: string; version: string }];
  example: [{ name: string }, Text];

  /** There is no document after a syntax error. */
  read: [
    Text,
    { diagnostics: Diagnostic[]; colours: [from: number, to: number, Colour][]; document?: ProgramDocument },
  ];
  /** Fails with `invalid` if a field does not hold what it should; the message says which. */
  write: [{ document: ProgramDocument }, Text];
  format: [Text, Text];
  complete: [Text & { at: number }, { from: number; items: Completion[] }];
  hover: [Text & { at: number }, { hover?: Span & { title: string; text: string } }];
  definition: [Text & { at: number }, { definition?: Span }];

  /** A later `sketch` makes this one fail with `cancelled`, and likewise for `preview` and `run`. At most 256 tasks. */
  sketch: [Job, Sketch];
  /**
   * The likeliest rule comes first. `period` asks for the arrows to repeat every so many tasks. The
   * rules' variable hides no name in `text`, the program.
   */
  extend: [{ arrows: Arrow[]; tasks: number; period?: number; text?: string }, { rules: Rule[] }];
  /** Without a machine, time is logical. `diagnostics` are those of `check` at this task count. */
  preview: [
    Job & { machine?: string },
    {
      verdict: "ok" | "buffering" | "fault" | "refused" | "error";
      summary: string;
      diagnostics: Diagnostic[];
      svg?: string;
    },
  ];
  /** Fails with `untrusted` if there is embedded code, unless trusted; the message is that code. */
  run: [
    Job & { backend: string; trust?: boolean },
    {
      status: number;
      outputs: string[];
      messages: string;
      tables: {
        processor: number;
        columns: { heading: string; aggregate: string; values: (number | string | null)[] }[];
      }[];
      /** A private temporary folder, which goes when the studio ends. Absent if the program writes no logs. */
      log_folder?: string;
      plots: { title: string; svg: string }[];
    },
  ];
  stop: [object, object];
  /** Starts no compiler. The content is in base 64. */
  export: [
    Job & { machine?: string; format: "svg" | "html" | "png" | "pdf" | "tex" | "cpp" },
    { media_type: string; content: string },
  ];
}

/** The body of any answer whose status is not 200. */
export interface Failure {
  error:
    "forbidden" | "invalid" | "missing" | "changed" | "exists" | "untrusted" | "cancelled" | "too_large" | "failed";
  message: string;
}
