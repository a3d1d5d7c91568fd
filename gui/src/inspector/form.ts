// What the side panel shows, as data. view.ts makes elements of it.

import type { ProgramDocument } from "../api/document";

export type Change = (document: ProgramDocument) => void;

export type Choices = readonly (readonly [value: string, label: string])[];

export interface Control {
  /** Its accessible name, which no other in its section has. */
  name: string;
  /** `code` and `prose` are one line, `lines` and `source` many. A `check` holds "on" or nothing. */
  type: "code" | "prose" | "lines" | "source" | "choice" | "check" | "button";
  /** Absent if the selected steps differ in it. */
  value: string | undefined;
  /** Shown in an empty field, or on a button. */
  hint?: string;
  /** Those of a `choice`, or suggestions for `code`. */
  choices?: Choices;
  change(value: string): Change;
}

export interface Line {
  label?: string;
  controls: Control[];
}

export interface Section {
  title: string;
  lines: Line[];
  note?: string;
  /** At first. */
  folded?: boolean;
}

export interface Form {
  /** What it is about. Typed text and focus last as long as this stays the same. */
  subject: string;
  title: string;
  problems: { severity: string; message: string }[];
  sections: Section[];
}

/** One or more things of a kind that are edited together, and how to find them in a copy of the document. */
export class Subjects<out Thing> {
  constructor(
    private readonly shown: ProgramDocument,
    readonly find: (document: ProgramDocument) => Thing[],
  ) {}

  get all(): Thing[] {
    return this.find(this.shown);
  }

  part<Part>(pick: (thing: Thing) => Part): Subjects<Part> {
    return new Subjects(this.shown, (document) => this.find(document).map(pick));
  }

  control(
    look: Pick<Control, "name" | "type" | "hint" | "choices">,
    get: (thing: Thing) => string | undefined,
    set: (thing: Thing, value: string, document: ProgramDocument) => void,
  ): Control {
    const values = new Set(this.all.map((thing) => get(thing) ?? ""));
    return {
      ...look,
      value: values.size === 1 ? [...values][0] : undefined,
      change: (value) => (document) => {
        for (const thing of this.find(document)) set(thing, value, document);
      },
    };
  }

  /** For a property that holds a string. An optional one, which has a hint, is left out when it is emptied. */
  text<Key extends string>(
    this: Having<Key, string>,
    key: Key,
    name: string,
    hint?: string,
    type: Control["type"] = "code",
  ): Control {
    return this.control(
      { name, type, hint },
      (thing) => thing[key],
      (thing, value) => Object.assign(thing, { [key]: value === "" && hint ? undefined : value }),
    );
  }

  /** The choice with the empty value leaves the property out. */
  choice<Key extends string>(this: Having<Key, string>, key: Key, name: string, choices: Choices): Control {
    return { ...this.text(key, name, "none", "choice"), choices };
  }

  flag<Key extends string>(this: Having<Key, true>, key: Key, name: string): Control {
    return this.control(
      { name, type: "check" },
      (thing) => (thing[key] ? "on" : ""),
      (thing, value) => Object.assign(thing, { [key]: value ? true : undefined }),
    );
  }

  button(name: string, hint: string, act: (thing: Thing, document: ProgramDocument) => void): Control {
    return this.control(
      { name, type: "button", hint },
      () => "",
      (thing, _, document) => act(thing, document),
    );
  }
}

type Having<Key extends string, Value> = Subjects<{ [Name in NoInfer<Key>]?: Value }>;

/** Labelled by the name of its first control. */
export const line = (first: Control, ...rest: Control[]): Line => ({ label: first.name, controls: [first, ...rest] });

export const bare = (...controls: Control[]): Line => ({ controls });

export const choicesOf = (...values: string[]): Choices => values.map((value) => [value, value]);
