import { html } from "../dom";
import type { Files } from "../files/files";
import type { OpenFile } from "../files/open_file";

/** Names the file, in the page and in its title, and says whether it is saved. */
export function fileLabel(file: OpenFile, files: Files): HTMLElement {
  const name = html("span", { class: "file-name" });
  const state = html("span", { class: "file-state" });
  const label = html("div", { class: "file-label" }, name, state);
  const update = () => {
    const { origin, path, isModified } = file;
    const title = `${isModified ? "• " : ""}${origin.name} – Parlance studio`;
    if (document.title !== title) document.title = title;
    name.textContent = name.title = origin.name;
    state.textContent = isModified ? "Not saved" : path === undefined ? "" : "Saved";
    state.classList.toggle("modified", isModified);
    if (path !== undefined && !isModified && files.pending.value === 0) label.dataset.saved = path;
    else delete label.dataset.saved;
  };
  file.changed.listen(update);
  files.pending.follow(update);
  return label;
}
