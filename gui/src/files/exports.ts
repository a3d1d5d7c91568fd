// The program, its diagram and its C++ as downloads, and the first two on paper.

import { ask, type Question } from "../api/client";
import { html, setChildren } from "../dom";
import { listing } from "../editor/colours";
import type { Analysis } from "../program/analysis";
import type { Settings } from "../program/settings";
import { showFailure } from "../widgets/dialog";
import type { Command } from "../widgets/menu";
import { notify } from "../widgets/notice";
import { pictureOf } from "../widgets/picture";
import { download } from "./download";
import type { OpenFile } from "./open_file";

type Format = Question<"export">["format"];

export function downloadSource(file: OpenFile): void {
  download(`${file.stem}.ncptl`, file.text, "application/octet-stream");
}

export function exportCommands(file: OpenFile, analysis: Analysis, { machine }: Settings): Command[][] {
  const save = async (format: Format) => {
    const name = `${file.stem}.${format}`;
    notify(`Exporting ${name}…`);
    const { media_type, content } = await ask("export", {
      ...analysis.job,
      machine: machine.value || undefined,
      format,
    });
    const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
    download(name, bytes, media_type);
    notify(`Exported ${name}.`);
  };
  const command = (label: string, format: Format) => ({
    label,
    run: () => void save(format).catch((error: unknown) => showFailure("Could not export", error)),
  });
  return [
    [{ label: "Program text", run: () => downloadSource(file) }, command("Program as C++", "cpp")],
    [
      command("Diagram as SVG", "svg"),
      command("Diagram as PNG", "png"),
      command("Diagram as PDF", "pdf"),
      command("Diagram as TikZ", "tex"),
      command("Diagram as a web page", "html"),
    ],
  ];
}

/** What is printed in place of the page: the whole text, and its diagram if that is current. */
export function printSheet(file: OpenFile, analysis: Analysis): HTMLElement {
  const sheet = html("div", { class: "print-sheet" });
  addEventListener("beforeprint", () => {
    const { summary, svg } = analysis.preview?.answer ?? {};
    setChildren(
      sheet,
      html("h1", {}, file.origin.name),
      listing(file.text, analysis.reading?.answer?.colours ?? []),
      summary && html("p", {}, summary),
      svg && pictureOf(svg),
    );
  });
  addEventListener("afterprint", () => setChildren(sheet));
  return sheet;
}
