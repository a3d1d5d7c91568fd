import { html, icon } from "../dom";
import { spelled } from "./shortcut";

export function iconButton(path: string, name: string, action: () => void, keys?: string): HTMLButtonElement {
  const title = keys ? `${name} (${spelled(keys)})` : name;
  return html("button", { type: "button", class: "quiet", "aria-label": name, title, onclick: action }, icon(path));
}

export function textButton(label: string, action: () => void, look?: "primary" | "quiet"): HTMLButtonElement {
  return html("button", { type: "button", class: look, onclick: action }, label);
}
