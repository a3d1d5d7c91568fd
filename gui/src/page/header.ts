import { html, icon } from "../dom";
import { iconButton, textButton } from "../widgets/buttons";
import { ICONS } from "../widgets/icons";
import { type Command, menu } from "../widgets/menu";

export interface HeaderParts {
  fileMenu: Command[][];
  exportMenu: Command[][];
  themes: Command[];
  examples: Command;
  help: Command;
  fileLabel: HTMLElement;
  taskCount: HTMLElement;
  runControls: HTMLElement;
}

function textMenu(label: string, groups: Command[][]): HTMLElement {
  return menu(html("button", { class: "quiet" }, label, icon(ICONS.more)), groups);
}

export function header(parts: HeaderParts): HTMLElement {
  const { examples, help } = parts;
  const themeButton = html("button", { class: "quiet", "aria-label": "Theme", title: "Theme" }, icon(ICONS.theme));
  return html(
    "header",
    { class: "header" },
    html(
      "h1",
      { "aria-label": "Parlance studio" },
      html("span", { class: "logo" }, icon(ICONS.logo)),
      html("span", { class: "brand" }, "Parlance"),
    ),
    html(
      "div",
      { class: "menus" },
      textMenu("File", parts.fileMenu),
      textMenu("Export", parts.exportMenu),
      textButton("Examples", examples.run, "quiet"),
    ),
    parts.fileLabel,
    html("div", { class: "job" }, parts.taskCount, parts.runControls),
    html(
      "div",
      { class: "extras" },
      menu(themeButton, [parts.themes]),
      iconButton(ICONS.keyboard, help.label, help.run, help.keys),
    ),
  );
}
