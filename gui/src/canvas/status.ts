// The line below the sheet: says where the cursor is, also to screen readers, and offers the likeliest next commands.

import { html, setChildren } from "../dom";
import { asMeasurement, obstacleTo } from "../edits/measure";
import { keyOf, stepAt, stepsAt } from "../edits/paths";
import { inWords } from "./captions";
import { appliesNow, arrowsToExtend, commands as all, type Command, type Context } from "./commands";
import type { Session } from "./session";
import { commandButton } from "./toolbar";

function situation(session: Session): string {
  const { document, paths, place, picked, sender, task, reading } = session;
  if (sender !== undefined) return `From task ${sender} to task ${task}. Arrow keys choose, Enter sends.`;
  if (picked.length === reading.tasks) return "All tasks";
  if (picked.length > 0)
    return picked.length > 6 ? `${picked.length} tasks` : `Task${picked.length > 1 ? "s" : ""} ${picked.join(", ")}`;
  if (place) {
    const next = stepAt(document, place);
    return `At task ${task}, ${next ? `before ${inWords(next)}` : place.length > 2 ? "at the end of the frame" : "at the end"}`;
  }
  if (asMeasurement(document, paths)) return "Measurement";
  const [step] = stepsAt(document, paths);
  if (!step) return "Drag between tasks to send; click to select.";
  if (paths.length > 1) return `${paths.length} steps`;
  const problems = paths.flatMap((path) => session.problems.get(keyOf(path)) ?? []);
  return [inWords(step), ...problems.map(({ severity, message }) => `${severity}: ${message}`)].join(". ");
}

function offers(session: Session): Command[] {
  if (session.sender !== undefined) return [];
  if (session.picked.length > 0) return [all.compute, all.wait, all.synchronize, all.multicast, all.reduce];
  const isMeasured = session.paths.length === 0 || obstacleTo(session.document, session.paths) !== undefined;
  const likely: Command[] = [all.repeat, all.forEach, ...(isMeasured ? [] : [all.measure]), all.unwrap];
  return likely.filter((command) => appliesNow(command, session));
}

export function statusLine(context: Context): HTMLElement {
  const { session } = context;
  const words = html("span", { role: "status" });
  const buttons = html("span", { class: "offers" });
  let offered = "";
  session.onChange(() => {
    const text = situation(session);
    if (words.textContent !== text) words.textContent = text;
    const commands = offers(session);
    const arrows = session.picked.length > 0 ? 0 : (arrowsToExtend(session)?.length ?? 0);
    // A button that is replaced while it is pressed is never clicked.
    const names = `${arrows} ${commands.map(({ name }) => name).join()}`;
    if (names === offered) return;
    offered = names;
    setChildren(
      buttons,
      arrows > 1 && commandButton(all.extend, context, "suggested", `Extend ${arrows} arrows…`),
      ...commands.map((command) => commandButton(command, context, "")),
    );
  });
  return html("div", { class: "status-line", role: "group", "aria-label": "Selection" }, words, buttons);
}
