import type { Span } from "../api/document";
import type { Diagnostic } from "../api/routes";
import { html, icon } from "../dom";
import { hasPlace } from "../editor/diagnostics";
import { ICONS } from "../widgets/icons";

const MOST_SHOWN = 50;

/** The items of a list, each of which leads to its place in the text. */
export function problemItems(diagnostics: Diagnostic[], goTo: (span: Span) => void): HTMLElement[] {
  const items = diagnostics.slice(0, MOST_SHOWN).map((diagnostic) => {
    const { severity, message, line, column, fix, labels = [] } = diagnostic;
    return html(
      "li",
      {},
      html(
        "button",
        { class: `problem ${severity}`, onclick: () => goTo(diagnostic) },
        icon(ICONS[severity]),
        html("span", {}, html("span", { class: "unseen" }, `${severity}: `), message),
        hasPlace(diagnostic) && html("span", { class: "position muted" }, `${line}:${column}`),
      ),
      ...labels.map((label) => html("button", { class: "problem detail", onclick: () => goTo(label) }, label.message)),
      fix !== undefined && html("p", { class: "problem detail" }, `Fix: ${fix}`),
    );
  });
  const rest = diagnostics.length - items.length;
  return rest > 0 ? [...items, html("li", { class: "problem detail" }, `and ${rest} more`)] : items;
}
