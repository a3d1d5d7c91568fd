// Fields for a message, for each of its ends, and for the values of a reduction.

import type { Attributes, Message, Reduce, Send } from "../api/document";
import { bare, choicesOf, line, type Choices, type Control, type Line, type Section, type Subjects } from "./form";
import { sizeLine } from "./quantities";

export function timingChoices(unsaid: string): Choices {
  return [
    ["", unsaid],
    ["asynchronously", "asynchronous"],
    ["synchronously", "synchronous"],
  ];
}

/** `inherits` is for the receiving end, where what is left unsaid is as at the sending end. */
function attributeLines(ends: Subjects<Attributes>, inherits: boolean): Line[] {
  const unsaid = (meaning: string): string => (inherits ? "as sent" : meaning);
  const alignment = ends.control(
    {
      name: "Alignment",
      type: "choice",
      choices: [["", unsaid("any")], ...choicesOf("aligned", "misaligned", "unaligned")],
    },
    (end) => end.alignment?.how,
    (end, how) => {
      const size = end.alignment && "size" in end.alignment ? end.alignment.size : undefined;
      if (how === "aligned" || how === "misaligned") {
        end.alignment = { how, size: size ?? (how === "aligned" ? { unit: "page" } : { amount: "1", unit: "byte" }) };
      } else end.alignment = how === "unaligned" ? { how } : undefined;
    },
  );
  const boundary = sizeLine(ends, {
    name: "Boundary",
    get: (end) => (end.alignment && "size" in end.alignment ? end.alignment.size : undefined),
    set: (end, size) => {
      if (size && end.alignment && "size" in end.alignment) end.alignment.size = size;
    },
  });
  const placeIn = (end: Attributes, buffer: Attributes["buffer"]): void => {
    const merged = { ...end.buffer, ...buffer };
    end.buffer = merged.number === undefined && !merged.offset ? undefined : merged;
  };
  const handlings = ["with verification", "with data touching", "without verification", "without data touching"];
  return [
    line(ends.choice("handling", "Data", [["", unsaid("left alone")], ...choicesOf(...handlings)])),
    line(alignment),
    ...(alignment.value === "aligned" || alignment.value === "misaligned" ? [boundary] : []),
    line(ends.choice("reuse", "Memory", [["", unsaid("reused")], ...choicesOf("unique", "nonunique")])),
    line(
      ends.control(
        { name: "Buffer", type: "code", hint: unsaid("default") },
        (end) => end.buffer?.number,
        (end, number) => placeIn(end, { number: number || undefined }),
      ),
    ),
    sizeLine(ends, {
      name: "Offset",
      hint: unsaid("0"),
      get: (end) => end.buffer?.offset,
      set: (end, offset) => placeIn(end, { offset }),
    }),
    line(ends.text("tag", "Tag", unsaid("0"))),
    line(ends.text("name", "Name", unsaid("to wait for it by"), "prose")),
  ];
}

function optionsSection(title: string, ends: Subjects<Attributes>): Section {
  const lines = attributeLines(ends, false);
  const isUnsaid = ({ handling, alignment, reuse, buffer, tag, name }: Attributes): boolean =>
    !(handling ?? alignment ?? reuse ?? buffer ?? tag ?? name);
  return { title, lines, folded: ends.all.every(isUnsaid) };
}

export function messageSections(messages: Subjects<Message>, optionsTitle: string): Section[] {
  const size = sizeLine(messages, {
    name: "Size",
    hint: "0",
    get: (message) => message.size,
    set: (message, value) => (message.size = value),
  });
  const timing = messages.choice("timing", "Timing", timingChoices("blocking"));
  return [
    { title: "Message", lines: [size, line(messages.text("count", "Count", "1")), line(timing)] },
    optionsSection(optionsTitle, messages),
  ];
}

export function receivingSection(sends: Subjects<Send>): Section {
  // The fields write to an object that is there only while it says something.
  const ends = sends.part((send) => send.receiving ?? {});
  const attached = (control: Control): Control => ({
    ...control,
    change: (value) => (document) => {
      for (const send of sends.find(document)) send.receiving ??= {};
      control.change(value)(document);
      for (const send of sends.find(document)) {
        if (Object.values(send.receiving ?? {}).every((said) => said === undefined)) delete send.receiving;
      }
    },
  });
  const lines = [line(ends.choice("timing", "Timing", timingChoices("as sent"))), ...attributeLines(ends, true)];
  const isUnsuspecting = sends.all.some((send) => send.unsuspecting);
  return {
    title: "Receiving end",
    folded: sends.all.every((send) => !send.receiving && !send.unsuspecting),
    lines: [
      ...(isUnsuspecting ? [] : lines.map((some) => ({ ...some, controls: some.controls.map(attached) }))),
      bare(sends.flag("unsuspecting", "Unsuspecting: posts no receive")),
    ],
  };
}

export function valueSections(steps: Subjects<Reduce>): Section[] {
  const values = steps.part((step) => step.values);
  const types: Choices = [
    ...choicesOf("doubles", "floats"),
    ["integer", "integers"],
    ["doubleword", "doublewords"],
    ["byte", "bytes"],
  ];
  const lines = [
    line(values.text("count", "Count", "1"), values.choice("type", "Type", types)),
    line(steps.choice("operator", "Operator", [["", "sum"], ...choicesOf("product", "minimum", "maximum")])),
    line(values.choice("timing", "Timing", timingChoices("blocking"))),
  ];
  return [{ title: "Values", lines }, optionsSection("Options", values)];
}
