// A dialog to choose a program from a list, with a filter and a look at its text.

import { ask } from "../api/client";
import { html, setChildren } from "../dom";
import { listing } from "../editor/colours";
import { Latest } from "../program/latest";
import { textButton } from "../widgets/buttons";
import { Dialog } from "../widgets/dialog";

export interface Entry {
  name: string;
  summary?: string;
}

export interface Shelf {
  title: string;
  entries: Entry[];
  /** What to say if there are no entries at all. */
  whenEmpty: string;
  textOf: (name: string) => Promise<string>;
}

const MOST_SHOWN = 500;
const MOST_CHARACTERS = 20_000;

function matches({ name, summary = "" }: Entry, filter: string): boolean {
  const all = `${name} ${summary}`.toLowerCase();
  return filter.split(" ").every((word) => all.includes(word));
}

export function pick({ title, entries, whenEmpty, textOf }: Shelf): Promise<string | undefined> {
  const dialog = new Dialog<string>(title, "picker");
  const list = html("div", {
    id: "picker-list",
    class: "picker-list",
    role: "listbox",
    "aria-label": title,
    tabindex: -1,
  });
  const glimpse = html("div", { class: "picker-glimpse", role: "region", "aria-label": "Its text", tabindex: 0 });
  const filter = html("input", {
    role: "combobox",
    placeholder: "Filter",
    autofocus: true,
    spellcheck: "false",
    "aria-label": "Filter",
    "aria-controls": list.id,
    "aria-expanded": "true",
  });
  let shown: Entry[] = [];
  let chosen = 0;

  const accept = () => {
    if (shown[chosen]) dialog.close(shown[chosen]?.name);
  };
  const open = textButton("Open", accept, "primary");

  const glimpses: Latest<string | undefined, HTMLElement | null> = new Latest(
    async (name) => {
      if (name === undefined) return null;
      const text = await textOf(name);
      if (text.length > MOST_CHARACTERS) return listing(`${text.slice(0, MOST_CHARACTERS)}…`, []);
      return listing(text, (await ask("read", { text })).colours);
    },
    1,
    () => {
      setChildren(glimpse, glimpses.outcome?.answer ?? html("p", { class: "muted" }, glimpses.outcome?.failure));
      glimpse.scrollTo(0, 0);
    },
  );
  const select = (index: number) => {
    chosen = Math.max(0, Math.min(index, shown.length - 1));
    const options = [...list.querySelectorAll("[role=option]")];
    options.forEach((option, at) => option.setAttribute("aria-selected", String(at === chosen)));
    options[chosen]?.scrollIntoView({ block: "nearest" });
    filter.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    open.disabled = shown.length === 0;
    glimpses.want(shown[chosen]?.name);
  };
  const optionFor = ({ name, summary }: Entry, index: number) =>
    html(
      "div",
      { id: `picker-${index}`, role: "option", onclick: () => select(index), ondblclick: accept },
      html("strong", {}, name),
      summary && html("span", { class: "muted" }, summary),
    );
  const fill = () => {
    const wanted = filter.value.trim().toLowerCase();
    const rank = ({ name }: Entry) => [name.startsWith(wanted), name.includes(wanted), true].indexOf(true);
    const found = entries.filter((entry) => matches(entry, wanted)).sort((one, other) => rank(one) - rank(other));
    shown = found.slice(0, MOST_SHOWN);
    const remark = (text: string) => html("p", { class: "muted" }, text);
    setChildren(
      list,
      ...shown.map(optionFor),
      found.length === 0 && remark(entries.length === 0 ? whenEmpty : "Nothing matches."),
      found.length > shown.length && remark(`Filter to find the other ${found.length - shown.length}.`),
    );
    select(0);
  };

  filter.addEventListener("input", fill);
  list.addEventListener("focus", () => filter.focus());
  filter.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (step !== undefined) select(chosen + step);
    else if (event.key === "Enter") accept();
    else return;
    event.preventDefault();
  });
  fill();
  return dialog.show([filter, list, glimpse], [textButton("Cancel", () => dialog.close()), open]);
}
