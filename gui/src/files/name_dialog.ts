import { html } from "../dom";
import { textButton } from "../widgets/buttons";
import { Dialog } from "../widgets/dialog";

const SUFFIX = ".ncptl";

/** Asks where to save. `problem` is what was wrong with the last answer. */
export async function askForPath(folder: string, suggestion: string, problem?: string): Promise<string | undefined> {
  const dialog = new Dialog<string>("Save as");
  const input = html("input", {
    value: suggestion,
    autofocus: true,
    spellcheck: "false",
    "aria-invalid": problem && "true",
  });
  const accept = () => {
    const name = input.value.trim();
    if (name !== "") dialog.close(name.endsWith(SUFFIX) ? name : name + SUFFIX);
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    accept();
  });
  const result = dialog.show(
    [
      html("label", { class: "stacked" }, "File name", input),
      problem && html("p", { class: "refusal", role: "alert" }, problem),
      html("p", { class: "muted" }, "In ", html("code", {}, folder)),
    ],
    [textButton("Cancel", () => dialog.close()), textButton("Save", accept, "primary")],
  );
  input.setSelectionRange(suggestion.lastIndexOf("/") + 1, suggestion.length - SUFFIX.length);
  return result;
}
