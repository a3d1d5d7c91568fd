// The HTML for the words in a row.

import type { Diagnostic } from "../api/routes";
import { html, icon, type Child } from "../dom";
import { isWithinAny, keyOf, type Path } from "../edits/paths";
import { captionOf, columnFormula, inWords } from "./captions";
import type { Item, Row } from "./layout";
import { declarationKey, type Session } from "./session";
import { familyOf, MOST_ARROWS } from "./shapes";

const ICONS: Record<string, string> = {
  loop: "M13 6.5A5.2 5.2 0 0 0 3.2 6M3 9.5a5.2 5.2 0 0 0 9.8.5M13.2 3v3.5H9.7M2.8 13V9.5h3.5",
  condition: "M8 2l6 6-6 6-6-6z",
  measure: "M8 4a5 5 0 1 0 0 10A5 5 0 0 0 8 4M8 6.5V9l1.6 1M6.3 1.8h3.4",
  plain: "M6 3C3.5 3 5.5 8 3 8c2.5 0 .5 5 3 5M10 3c2.5 0 .5 5 3 5-2.5 0-.5 5-3 5",
};

function mark(problems: Pick<Diagnostic, "severity" | "message">[] = []): Child {
  if (problems.length === 0) return undefined;
  const severity = problems.some((problem) => problem.severity === "error") ? "error" : "warning";
  const title = problems.map(({ message }) => message).join("\n");
  return html("span", { class: `mark ${severity}`, role: "img", title, "aria-label": `${severity}: ${title}` }, "!");
}

/** Why there is nothing to see. */
function absence({ figure }: Item, session: Session): string | undefined {
  if (figure?.problem) return figure.problem;
  if (!session.figures.areCurrent) return undefined;
  if (!figure) return "cannot be drawn";
  return figure.tasks.length === 0 ? "no task does this" : undefined;
}

/** Why what there is to see is not what happens. */
function caveat({ figure }: Item): string | undefined {
  if (figure?.unreached) return "never reached";
  return figure && figure.arrows.length > MOST_ARROWS ? `some of ${figure.arrows.length} arrows` : undefined;
}

function words(item: Item, session: Session, selected: Path[], className: string, ...children: Child[]): HTMLElement {
  const { step, path } = item;
  return html(
    "div",
    {
      class: `step ${className} ${familyOf(step)}${isWithinAny(path, selected) ? " selected" : ""}`,
      "data-path": keyOf(path),
      role: "group",
      "aria-label": inWords(step),
      title: step.text,
    },
    mark(session.problems.get(keyOf(path))),
    ...children,
  );
}

const lines = (texts: Child[]): HTMLElement =>
  html("div", { class: "lines" }, ...texts.map((text) => html("div", {}, text)));
const note = (text: string): Child => text !== "" && html("span", { class: "note" }, text);

export function labelsOf(row: Row, session: Session, selected: Path[]): Child[] {
  switch (row.kind) {
    case "tasks":
      return [row.isFree && html("span", { class: "invitation" }, "Drag to send"), html("div", { class: "strip" })];
    case "figures": {
      const captions = row.items.map((item) => {
        const { title, detail, note: who } = captionOf(item.step);
        const main = html("span", { class: "what" }, html("b", {}, title), ` ${detail}`);
        return words(
          item,
          session,
          selected,
          "caption",
          html("div", {}, main, row.items.length === 1 && note(caveat(item) ?? who)),
        );
      });
      const absences = row.items.flatMap((item) => absence(item, session) ?? []);
      return [
        html("div", { class: "captions" }, ...captions),
        absences[0] && html("span", { class: "absence", title: absences[0] }, absences[0]),
      ];
    }
    case "heading": {
      const [item] = row.items;
      const caption = captionOf(item.step);
      const title = item.step.kind === "reset" ? "Measure" : caption.title;
      const detail = caption.detail !== "" && html("code", {}, caption.detail);
      const symbol = icon(ICONS[familyOf(item.step)] ?? "");
      return [words(item, session, selected, "label", symbol, html("b", {}, title), detail, note(caption.note))];
    }
    case "otherwise":
      return [html("div", { class: "label condition" }, html("b", {}, "Otherwise"))];
    case "log": {
      const [item] = row.items;
      const columns = (item.step.kind === "log" ? item.step.columns : []).map((column) =>
        html("span", {}, `${column.heading}  `, note(columnFormula(column))),
      );
      return [
        words(item, session, selected, "label", html("b", {}, "Log"), lines(columns), note(captionOf(item.step).note)),
      ];
    }
    case "text":
      return [words(row.items[0], session, selected, "source", lines(row.lines))];
    case "comment":
      return [html("div", { class: "lines", title: row.lines.join("\n") }, lines(row.lines))];
    case "declaration": {
      const { declaration, index } = row;
      const problems = mark(session.problems.get(declarationKey(index)));
      if (declaration.kind === "text") return [problems, lines(row.lines)];
      const { name, long_name, description } = declaration;
      return [
        problems,
        html("code", {}, html("b", {}, name), ` = ${declaration.default}`),
        note(`${long_name}  ${description}`),
      ];
    }
    case "sentence":
      return [html("span", {}, `Sentence ${row.index + 1}`)];
    case "space":
      return [];
  }
}
