// Adds the message that the user drew, with the pointer or with keys.

import { insert } from "../edits/arrange";
import { newSend } from "../edits/create";
import { after, isSame, type Place } from "../edits/paths";
import type { Session } from "./session";

export async function drawMessage(session: Session, place: Place, senders: number[], receiver: number): Promise<void> {
  const others = senders.filter((sender) => sender !== receiver);
  if (others.length === 0) return;
  const last = session.drawn.at(-1);
  const earlier = last && isSame(after(last), place) ? session.drawn : [];
  await session.apply((document) => insert(document, place, [newSend(others, receiver, session.reading.tasks)]));
  session.drawn = others.length === 1 ? [...earlier, place] : [];
  session.task = receiver;
  session.changed();
}
