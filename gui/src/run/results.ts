// What a run printed and measured.

import type { Answer } from "../api/client";
import { type Child, html, icon } from "../dom";
import { download } from "../files/download";
import { iconButton, textButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";
import { pictureOf } from "../widgets/picture";
import { counted } from "../wording";

type Results = Answer<"run">;
type Table = Results["tables"][number];
type Value = Table["columns"][number]["values"][number];

const FIRST_ROWS = 100;
const FIRST_TABLES = 16;
const FIRST_WARNINGS = 3;
const DIGITS = 6;

/** The whole part is never cut short. */
function shortened(value: number): string {
  return String(Math.abs(value) >= 10 ** DIGITS ? Math.round(value) : Number(value.toPrecision(DIGITS)));
}

/** How many characters follow the whole part. */
function tailOf(value: Value | undefined): number {
  return typeof value === "number" ? shortened(value).replace(/^-?\d+/, "").length : 0;
}

/** Padded to `tail`, so that a column's decimal points line up. The tooltip has every digit. */
function cell(value: Value | undefined, tail = 0): HTMLElement {
  if (typeof value !== "number") return html("td", {}, value);
  const text = shortened(value);
  return html(
    "td",
    { title: text !== String(value) && String(value), style: `--padding: ${tail - tailOf(value)}ch` },
    text,
  );
}

/** Adds the first items to `parent`, and gives a button for the rest if there are any. */
function firstFew(parent: Element, count: number, few: number, noun: string, make: (index: number) => Node): Child {
  const add = (from: number, to: number) => {
    for (let index = from; index < to; index++) parent.append(make(index));
  };
  add(0, Math.min(count, few));
  if (count <= few) return false;
  const button = textButton(`Show all ${counted(count, noun)}`, () => {
    add(few, count);
    button.remove();
  });
  return button;
}

function tableOf({ processor, columns }: Table): HTMLElement {
  const headings = columns.map(({ heading, aggregate }) =>
    html("th", { scope: "col" }, heading, html("span", { class: "muted" }, aggregate)),
  );
  const body = html("tbody");
  const rows = Math.max(0, ...columns.map(({ values }) => values.length));
  const tails = columns.map(({ values }) => values.reduce<number>((most, value) => Math.max(most, tailOf(value)), 0));
  const rowAt = (row: number) =>
    html("tr", {}, ...columns.map(({ values }, column) => cell(values[row], tails[column])));
  const more = firstFew(body, rows, FIRST_ROWS, "row", rowAt);
  const table = html(
    "table",
    {},
    html("caption", {}, `Processor ${processor}`),
    html("thead", {}, html("tr", {}, ...headings)),
    body,
  );
  return html("div", { class: "table" }, table, more);
}

function plotOf({ title, svg }: Results["plots"][number]): HTMLElement {
  const save = () => download(`${title.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || "plot"}.svg`, svg, "image/svg+xml");
  const picture = pictureOf(svg) ?? html("p", { class: "muted" }, `The plot of ${title} cannot be shown.`);
  return html("figure", {}, picture, iconButton(ICONS.download, "Download the plot", save));
}

export function printed(title: string, text: string): Child {
  return text.trim() !== "" && html("section", { "aria-label": title }, html("h3", {}, title), html("pre", {}, text));
}

/** They bear on how far the numbers can be trusted, so they stand above them. */
function warningsIn(messages: string): HTMLElement[] {
  const warnings = new Set(messages.split("\n").flatMap((line) => /^\S+: warning: (.*)/.exec(line)?.[1] ?? []));
  return [...warnings]
    .slice(0, FIRST_WARNINGS)
    .map((text) => html("p", { class: "caution" }, icon(ICONS.warning), text));
}

export function resultsOf({ status, outputs, messages, tables, plots, log_folder }: Results): Child[] {
  const allTables = html("div", { class: "tables" });
  const tableAt = (index: number) => tableOf(tables[index] as Table);
  const moreTables = firstFew(allTables, tables.length, FIRST_TABLES, "table", tableAt);
  const isSilent = status === 0 && outputs.length === 0 && tables.length === 0;
  const said = printed("Messages", messages);
  return [
    ...(status === 0 ? warningsIn(messages) : [said]),
    printed("Output", outputs.map((output) => output.replace(/\n$/, "")).join("\n")),
    plots.length > 0 && html("div", { class: "plots" }, ...plots.map(plotOf)),
    tables.length > 0 && allTables,
    moreTables,
    isSilent &&
      html("p", { class: "muted" }, "The program logs and outputs nothing. Add a measurement to get numbers."),
    status === 0 && said,
    log_folder &&
      html("p", { class: "muted" }, "Until the studio ends, the logs are in ", html("code", {}, log_folder)),
  ];
}
