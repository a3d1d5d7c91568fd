// The program document: gui-schemas/program.schema.json as types. The server reads text into it and writes it back.

/** A piece of program text, such as `(t + 1) mod num_tasks`. The page shows and passes it on, but never parses it. */
export type Code = string;

/** `from` and `to` count UTF-16 code units, as JavaScript does. */
export interface Span {
  from: number;
  to: number;
}

/** What every declaration and step may have. Comments are without their `#`; `null` stands for a blank line. */
export interface Written {
  /** The lines above it. */
  comments?: (string | null)[];
  /** The comment at the end of its last line, or for a step with a body, of its heading. */
  remark?: string;
  /**
   * The author's words; of a step with a body, those before the body. They are written back for as long as they say
   * what the other fields do, so an edit leaves this field alone.
   */
  text?: string;
  /** The comments within `text`, for an edit that drops the text to keep. Writing ignores it. */
  inside?: string[];
  /** Where it stood when it was read. Writing ignores it. */
  span?: Span;
}

export type Tasks =
  | { kind: "one"; task: Code }
  | { kind: "all"; variable?: string }
  | { kind: "others" }
  | { kind: "such_that"; variable: string; condition: Code }
  | { kind: "listed"; ranges: Code }
  | { kind: "group"; name: string };

export type DataType = "byte" | "halfword" | "word" | "integer" | "doubleword" | "quadword" | "page";
export type SizeUnit = DataType | "bit" | "kilobyte" | "megabyte" | "gigabyte";
export type TimeUnit = "nanoseconds" | "microseconds" | "milliseconds" | "seconds" | "minutes" | "hours" | "days";

/** Without an amount the unit is a `DataType`, as in `word sized` and `page aligned`. */
export interface Size {
  amount?: Code;
  unit: SizeUnit;
}

export interface Duration {
  amount: Code;
  unit: TimeUnit;
}

export type Timing = "synchronously" | "asynchronously";

/** What may be said of either end of a message. */
export interface Attributes {
  timing?: Timing;
  reuse?: "unique" | "nonunique";
  alignment?: { how: "aligned" | "misaligned"; size: Size } | { how: "unaligned" };
  handling?: "with verification" | "without verification" | "with data touching" | "without data touching";
  /** A value, or a string with its quotes. */
  tag?: Code;
  /** Without a number it is the default buffer. An offset has an amount. */
  buffer?: { number?: Code; offset?: Size };
  name?: string;
}

/** Without a count it is one message, and without a size it is empty. */
export interface Message extends Attributes {
  count?: Code;
  size?: Size;
}

/** Something that tasks do. */
interface Action extends Written {
  tasks: Tasks;
  grouped_by?: Code;
}

export interface Send extends Action {
  kind: "send";
  message: Message;
  peers: Tasks;
  unsuspecting?: true;
  /** How the receiving end differs: `who receives it ...` */
  receiving?: Attributes;
}

export interface Transfer extends Action {
  kind: "receive" | "multicast" | "gather" | "scatter";
  message: Message;
  peers: Tasks;
}

export interface Exchange extends Action {
  kind: "exchange";
  message: Message;
}

export interface Reduce extends Action {
  kind: "reduce" | "reduce_scatter" | "scan" | "exclusive_scan";
  values: Attributes & { count?: Code; type: DataType | "floats" | "doubles" };
  operator?: "sum" | "product" | "minimum" | "maximum";
  /** Only for `reduce`. Without it every one of the tasks gets the result. */
  peers?: Tasks;
}

export interface Synchronize extends Action {
  kind: "synchronize";
  timing?: Timing;
  name?: string;
}

export interface Await extends Action {
  kind: "await";
  name?: string;
}

export interface Delay extends Action {
  kind: "compute" | "sleep";
  duration: Duration;
}

/** `touches 8 words of a 1 megabyte memory region 2 times with stride 4 words`. Items and strides are of a `DataType`. */
export interface Touch extends Action {
  kind: "touch";
  items?: Size;
  size?: Size;
  times?: Code;
  stride?: Size | "random";
}

export interface Counters extends Action {
  kind: "reset" | "store" | "restore" | "aggregate";
}

export interface Column {
  value: Code;
  /** Absent for every value; `only` for `the VALUE`; `histogram`; or statistics, as in `median` or `mean and the sum`. */
  aggregate?: Code;
  heading: string;
  /** The heading is `the value of` this key of the log. */
  lookup?: true;
  /** Statistics across tasks, each of which gives one more column: `mean and the maximum` */
  across?: Code;
}

export interface Log extends Action {
  kind: "log";
  columns: Column[];
}

/** Whatever has no fields of its own. An edit may make it any statement, or several joined by `then`. */
export interface Text extends Written {
  kind: "text";
  text: string;
}

export interface Body {
  steps: Step[];
  /** The author wrote braces. They are also written wherever the steps need them. */
  braces?: true;
  /** The comments before the closing brace. */
  closing?: (string | null)[];
  /** The comment after it. */
  remark?: string;
}

export interface Block extends Written {
  kind: "block";
  body: Body;
}

export interface Repeat extends Written {
  kind: "repeat";
  count: Code;
  warmups?: Code;
  /** After the warm-up. */
  synchronize?: true;
  /** `for at most ... or until "heading" is known to so many percent` */
  until?: { heading: string; percent: Code };
  body: Body;
}

export interface Timed extends Written {
  kind: "timed";
  duration: Duration;
  warmup?: Duration;
  synchronize?: true;
  body: Body;
}

export interface ForEach extends Written {
  kind: "for_each";
  variable: string;
  /** With its braces: `{1, 2, 4, ..., 1M}` */
  ranges: Code;
  body: Body;
}

export interface Let extends Written {
  kind: "let";
  /** All between `let` and `while`: `peer be 1 and size be 4K` */
  bindings: Code;
  body: Body;
}

export interface If extends Written {
  kind: "if";
  condition: Code;
  body: Body;
  otherwise?: Body;
}

export type Leaf = Send | Transfer | Exchange | Reduce | Synchronize | Await | Delay | Touch | Counters | Log | Text;
export type Compound = Block | Repeat | Timed | ForEach | Let | If;
export type Step = Leaf | Compound;

/** A declaration or a sentence. */
interface Part {
  /** The author left the period out. */
  no_period?: true;
  /** The comments between its last line and its period. */
  closing?: (string | null)[];
  /** The author's layout, which is written back until the part is edited. An edit leaves this field alone. */
  layout?: string;
}

/** A top-level chain of steps. Each sentence that logs has a table of its own. One without steps is not written. */
export interface Sentence extends Part {
  steps: Step[];
}

/** A command-line option of the program. */
export interface Parameter extends Written {
  kind: "parameter";
  name: string;
  description: string;
  /** `--reps` and `-r` */
  long_name: string;
  short_name: string;
  default: Code;
}

export type Declaration = (Parameter | Text) & Part;

export interface ProgramDocument {
  schema: "parlance.program/1";
  /** The comments at the top of the file, up to the last blank line among them. They stay when what follows goes. */
  opening?: (string | null)[];
  declarations: Declaration[];
  sentences: Sentence[];
  /** The comments at the end of the file. */
  closing?: (string | null)[];
}
