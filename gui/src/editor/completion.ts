// Offers what the server says may stand at the cursor.

import {
  acceptCompletion,
  autocompletion,
  type Completion as Offer,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
  snippet,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

import { ask } from "../api/client";
import type { Completion } from "../api/routes";

/** Among equal matches the server's order holds, which has the likeliest first. */
function offerOf({ label, kind, detail, insert }: Completion, rank: number): Offer {
  const apply = kind === "snippet" ? snippet(insert ?? label) : insert;
  return { label, detail, type: kind, apply, sortText: String(rank).padStart(6, "0") };
}

async function offers(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/\b[A-Za-z]\w*/)) return null;
  const answer = await ask("complete", { text: context.state.doc.toString(), at: context.pos }).catch(() => undefined);
  return answer ? { from: answer.from, options: answer.items.map(offerOf), validFor: /^\w*$/ } : null;
}

function acceptFirstOrChosen(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion: Extension = [
  // Lines end in words, so Enter must start a new line unless an offer has been chosen.
  autocompletion({ override: [offers], selectOnOpen: false, interactionDelay: 0, activateOnTypingDelay: 50 }),
  Prec.highest(keymap.of([{ key: "Tab", run: acceptFirstOrChosen }])),
];
