// Underlines the server's diagnostics.

import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, Extension, TransactionSpec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

import type { Diagnostic } from "../api/routes";
import { html } from "../dom";

export const diagnosing: Extension = [
  lintGutter(),
  keymap.of([{ key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
];

/** The interpreter warns of the program as a whole. */
export function hasPlace({ kind }: Diagnostic): boolean {
  return kind !== "interpreter-warning";
}

function explanation({ message, labels = [], fix }: Diagnostic, lineAt: (at: number) => number): HTMLElement {
  return html(
    "div",
    {},
    html("div", {}, message),
    ...labels.map((label) => html("div", { class: "muted" }, `Line ${lineAt(label.from)}: ${label.message}`)),
    fix !== undefined && html("div", { class: "muted" }, `Fix: ${fix}`),
  );
}

export function underlined(state: EditorState, diagnostics: Diagnostic[]): TransactionSpec {
  const within = (at: number) => Math.min(at, state.doc.length);
  return setDiagnostics(
    state,
    diagnostics.filter(hasPlace).map((diagnostic) => ({
      from: within(diagnostic.from),
      to: within(diagnostic.to),
      severity: diagnostic.severity,
      message: diagnostic.message,
      renderMessage: () => explanation(diagnostic, (at) => state.doc.lineAt(within(at)).number),
    })),
  );
}
