// The program's text and its one history.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { presentableDiff } from "@codemirror/merge";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";

import type { Answer } from "../api/client";
import type { Span } from "../api/document";
import { Signal } from "../signal";
import { colouring } from "./colours";
import { completion } from "./completion";
import { diagnosing } from "./diagnostics";
import { lookup } from "./lookup";
import { marking, setMarks } from "./marks";
import { wrapping } from "./wrapping";

export interface TextChange {
  isNewProgram?: boolean;
  /** Of the new text, if it was read beforehand. */
  reading?: Answer<"read">;
}

const knownReading = Annotation.define<Answer<"read"> | undefined>();

/** Beyond this, a coarser difference will do. */
const DIFF_LIMITS = { scanLimit: 2000, timeout: 50 };

export class Editor {
  readonly changed = new Signal<TextChange>();
  /** By the user. */
  readonly cursorMoved = new Signal();
  /** The editor is about to take the keyboard, so it must be in sight. */
  readonly wanted = new Signal();
  readonly view: EditorView;
  private current = "";

  constructor() {
    this.view = new EditorView({ extensions: this.extensions() });
  }

  get text(): string {
    return this.current;
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  get canUndo(): boolean {
    return undoDepth(this.view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.view.state) > 0;
  }

  /** Starts a new history. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.current = this.view.state.doc.toString();
    this.changed.emit({ isNewProgram: true });
  }

  /** Changes only what differs, so that the cursor stays where it is, as one step of the history. */
  replace(text: string, reading?: Answer<"read">): void {
    if (text === this.text) return;
    const changes = presentableDiff(this.text, text, DIFF_LIMITS).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    }));
    const minimal = this.view.state.changes(changes);
    const isExact = minimal.apply(this.view.state.doc).toString() === text;
    this.view.dispatch({
      changes: isExact ? minimal : { from: 0, to: this.text.length, insert: text },
      annotations: [isolateHistory.of("full"), knownReading.of(reading)],
    });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Marks the places and scrolls to the first; `focus` also puts the cursor there. */
  reveal(spans: Span[], focus: boolean): void {
    const within = (at: number) => Math.min(at, this.text.length);
    const places = spans.map(({ from, to }) => ({ from: within(from), to: within(to) }));
    const at = places[0]?.from;
    // While the user is in the editor, it is they who scroll it.
    const scrolls = at !== undefined && (focus || !this.view.hasFocus);
    if (focus) this.focus();
    this.view.dispatch({
      effects: [setMarks.of(places), ...(scrolls ? [EditorView.scrollIntoView(at, { yMargin: 48 })] : [])],
      selection: focus && at !== undefined ? { anchor: at } : undefined,
    });
  }

  /** Lines count from 1. */
  spanOfLines(first: number, last: number): Span {
    const { doc } = this.view.state;
    const line = (number: number) => doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from: line(first).from + Math.max(0, line(first).text.search(/\S/)), to: line(last).to };
  }

  focus(): void {
    this.wanted.emit();
    this.view.focus();
  }

  private onUpdate({ docChanged, selectionSet, state, transactions, view }: ViewUpdate): void {
    if (docChanged) {
      this.current = state.doc.toString();
      this.changed.emit({ reading: transactions.at(-1)?.annotation(knownReading) });
    }
    if (selectionSet && view.hasFocus) this.cursorMoved.emit();
  }

  private extensions(): Extension {
    return [
      EditorState.allowMultipleSelections.of(true),
      EditorState.languageData.of(() => [
        { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "{", '"'] } },
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Program text" }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
      tooltips({ parent: document.body }),
      placeholder("Task 0 sends a 1 kilobyte message to task 1."),
      history({ minDepth: 1000 }),
      lineNumbers(),
      drawSelection(),
      highlightSpecialChars(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches({ minSelectionLength: 2 }),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      wrapping,
      colouring,
      marking,
      diagnosing,
      completion,
      lookup,
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
    ];
  }
}
