// Fields for an amount and its unit.

import type { Duration, Size, SizeUnit, TimeUnit } from "../api/document";
import { choicesOf, line, type Line, type Subjects } from "./form";

export const DATA_TYPES = ["byte", "halfword", "word", "integer", "doubleword", "quadword", "page"];
const SIZE_UNITS = ["bit", "byte", "kilobyte", "megabyte", "gigabyte", ...DATA_TYPES.slice(1)];
const TIME_UNITS = ["nanoseconds", "microseconds", "milliseconds", "seconds", "minutes", "hours", "days"];

interface Quantity<Thing, Value> {
  name: string;
  /** What it means to have none. Without a hint there must be one. */
  hint?: string;
  get: (thing: Thing) => Value | undefined;
  set: (thing: Thing, value: Value | undefined) => void;
}

function quantityLine<Thing>(
  things: Subjects<Thing>,
  { name, hint, get, set }: Quantity<Thing, { amount?: string; unit: string }>,
  units: string[],
  usual: string,
): Line {
  const amountOf = (thing: Thing): string | undefined => get(thing) && (get(thing)?.amount ?? "1");
  const unitOf = (thing: Thing): string => get(thing)?.unit ?? usual;
  return line(
    things.control({ name, type: "code", hint }, amountOf, (thing, amount) =>
      set(thing, amount === "" && hint ? undefined : { amount, unit: unitOf(thing) }),
    ),
    things.control({ name: `${name} unit`, type: "choice", choices: choicesOf(...units) }, unitOf, (thing, unit) =>
      set(thing, { amount: amountOf(thing) ?? "1", unit }),
    ),
  );
}

export function sizeLine<Thing>(things: Subjects<Thing>, size: Quantity<Thing, Size>, typesOnly = false): Line {
  const set = (thing: Thing, value?: { amount?: string; unit: string }): void =>
    size.set(thing, value && { amount: value.amount, unit: value.unit as SizeUnit });
  return quantityLine(things, { ...size, set }, typesOnly ? DATA_TYPES : SIZE_UNITS, typesOnly ? "word" : "byte");
}

export function durationLine<Thing>(things: Subjects<Thing>, duration: Quantity<Thing, Duration>): Line {
  const set = (thing: Thing, value?: { amount?: string; unit: string }): void =>
    duration.set(thing, value && { amount: value.amount ?? "1", unit: value.unit as TimeUnit });
  return quantityLine(things, { ...duration, set }, TIME_UNITS, "milliseconds");
}
