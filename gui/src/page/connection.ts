// Says when the server cannot be used, and notices when it can be again.

import { type Answer, ask, connection, probe, takeToken } from "../api/client";
import { textButton } from "../widgets/buttons";
import { Banner } from "../widgets/notice";

const RETRY_MS = 2000;

const MESSAGES = {
  gone: "The studio's server has stopped. Your text is still here, but cannot be checked or saved.",
  refused: "The server does not accept this page's token. Open the whole address that “parlance studio” printed.",
};

export function connectionBanner(downloadText: () => void): HTMLElement {
  const banner = new Banner("error");
  connection.follow((state) => {
    if (state === "open") banner.hide();
    else banner.show(MESSAGES[state], textButton("Download the text", downloadText));
  });
  setInterval(() => {
    if (connection.value === "gone") void probe();
  }, RETRY_MS);
  // Pasting a new address into this tab changes only the fragment, and loads nothing.
  addEventListener("hashchange", () => {
    takeToken();
    void probe();
  });
  return banner.element;
}

/** Calls `begin` as soon as the server can be used, and again whenever it can after it could not. */
export function onSession(begin: (session: Answer<"session">) => void): void {
  connection.follow((state) => {
    if (state === "open") ask("session", {}).then(begin, () => undefined);
  });
}
