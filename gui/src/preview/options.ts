// A field for each of the program's own options. They hold for the canvas, the preview and a run.

import type { Parameter } from "../api/document";
import { html, icon, setChildren } from "../dom";
import type { Analysis } from "../program/analysis";
import { NO_OPTIONS, parametersOf, type Settings } from "../program/settings";
import { ICONS } from "../widgets/icons";

function field(name: string, about: string, value: string, hint: string, set: (value: string) => void): HTMLElement {
  const input = html("input", { value, placeholder: hint, spellcheck: "false", oninput: () => set(input.value) });
  return html("label", {}, html("code", {}, name), input, html("span", { class: "muted", title: about }, about));
}

export function optionsForm(analysis: Analysis, { options }: Settings): { toggle: HTMLElement; form: HTMLElement } {
  const form = html("div", { class: "options", role: "group", "aria-label": "The program's options", hidden: true });
  const count = html("span", { class: "count" });
  const onclick = () => {
    form.hidden = !form.hidden;
    toggle.setAttribute("aria-expanded", String(!form.hidden));
  };
  const toggle = html(
    "button",
    { class: "quiet", "aria-expanded": "false", title: "The program's options", onclick },
    icon(ICONS.options),
    "Options",
    count,
  );

  const fieldFor = ({ long_name, description, default: usual }: Parameter) =>
    field(long_name, description, options.value.values.get(long_name) ?? "", usual, (value) => {
      options.value = { ...options.value, values: new Map(options.value.values).set(long_name, value) };
    });
  const fill = () => {
    const setOthers = (others: string) => (options.value = { ...options.value, others });
    const others = field("others", "As on a command line", options.value.others, "--seed 7", setOthers);
    setChildren(form, ...parametersOf(analysis.parsed.document).map(fieldFor), others);
  };

  let shown = "";
  analysis.changed.listen(() => {
    const declared = parametersOf(analysis.parsed.document);
    const wanted = JSON.stringify(declared.map((each) => [each.long_name, each.description, each.default]));
    if (wanted !== shown) fill();
    shown = wanted;
    const given = analysis.job.options?.filter((word) => /^--?[^\d.]/.test(word)).length ?? 0;
    count.textContent = given > 0 ? String(given) : "";
  });
  options.changed.listen((value) => {
    if (value === NO_OPTIONS) fill();
  });
  return { toggle, form };
}
