// The system's clipboard holds steps as program text.

import { remove } from "../edits/arrange";
import { clashes, excerpt, paste } from "../edits/clipboard";
import { found } from "../edits/paths";
import type { Session } from "./session";

export async function copy(session: Session): Promise<void> {
  await navigator.clipboard.writeText(await session.workspace.write(excerpt(session.document, session.paths)));
}

export async function removeSelected(session: Session): Promise<void> {
  const { paths } = session;
  await session.apply((document) => {
    remove(document, paths);
    return { place: found(paths[0]) };
  });
}

export async function cut(session: Session): Promise<void> {
  await copy(session);
  await removeSelected(session);
}

export async function pasteText(session: Session, text: string): Promise<void> {
  const { target, workspace } = session;
  if (text.trim() === "") throw new Error("The clipboard holds no text.");
  const pasted = await workspace.read(text.replace(/\r\n?/g, "\n"));
  if (!pasted) throw new Error("The clipboard does not hold whole statements. Paste it in the editor to see why.");
  const kept = clashes(session.document, pasted).map(({ name, default: value }) => `${name} (pasted: ${value})`);
  await session.apply((document) => paste(document, target, pasted));
  if (kept.length > 0) workspace.notify(`This program keeps its own default for ${kept.join(" and ")}.`);
}
