// Asks the server, and knows whether it can be reached.

import { Cell } from "../signal";
import { recall, remember } from "../storage";
import type { Failure, Routes } from "./routes";

export type Question<Route extends keyof Routes> = Routes[Route][0];
export type Answer<Route extends keyof Routes> = Routes[Route][1];

export class ServerError extends Error {
  constructor(
    readonly kind: Failure["error"] | "gone",
    message: string,
  ) {
    super(message);
  }
}

export function failedWith(error: unknown, ...kinds: ServerError["kind"][]): error is ServerError {
  return error instanceof ServerError && kinds.includes(error.kind);
}

export const connection = new Cell<"open" | "gone" | "refused">("open");

let token = recall("token") ?? "";

/** Moves the token out of the address, where it could be seen, copied or bookmarked. */
export function takeToken(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given === null) return;
  // What cannot stand in a header is wrong anyway.
  token = given.replace(/[^!-~]/g, "?");
  remember("token", token);
  history.replaceState(null, "", location.pathname);
}

function failureIn(status: number, body: string): Failure {
  try {
    const { error, message } = JSON.parse(body) as Partial<Failure>;
    if (error !== undefined && message !== undefined) return { error, message };
  } catch {
    // The HTTP library answers some requests itself.
  }
  if (status === 413) return { error: "too_large", message: "The program is too large for the studio." };
  return { error: "failed", message: `The server answered with status ${status}.` };
}

/** With `keepalive`, a small request outlives the page. */
export async function ask<Route extends keyof Routes>(
  route: Route,
  question: Question<Route>,
  keepalive = false,
): Promise<Answer<Route>> {
  let status: number, body: string;
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(question),
      keepalive,
    });
    status = response.status;
    body = await response.text();
  } catch {
    if (route === "session") connection.value = "gone";
    else await probe();
    throw new ServerError("gone", "The studio's server did not answer.");
  }
  if (status === 200) {
    connection.value = "open";
    return JSON.parse(body) as Answer<Route>;
  }
  const { error, message } = failureIn(status, body);
  if (error === "forbidden") {
    // A path can be forbidden as well as a token, but `session` names no path.
    if (route === "session") connection.value = "refused";
    else await probe();
  }
  throw new ServerError(error, message);
}

/** Brings `connection` up to date. */
export async function probe(): Promise<void> {
  await ask("session", {}).catch(() => undefined);
}
