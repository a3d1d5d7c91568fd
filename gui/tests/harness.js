// Starts a real `parlance studio` in a temporary folder and opens its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.STUDIO_TEST_PATIENCE_MS ?? 60_000);

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const parlance = resolve(process.env.BUILD_UNDER_TEST ?? join(root, "build"), "bin/parlance");

export function launchBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"] });
}

/** `files` maps paths to their text, and `open` is the one named on the command line. */
export async function startServer({ files = {}, open, env = {} } = {}) {
  const home = await realpath(await mkdtemp(join(tmpdir(), "studio-")));
  const folder = join(home, "benchmarks");
  await mkdir(folder);
  const write = async (path, text) => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  };
  for (const [path, text] of Object.entries(files)) await write(path, text);

  const server = spawn(parlance, ["studio", "--no-open", ...(open ? [open] : [])], {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let said = "";
  server.stderr.on("data", (bytes) => (said += bytes));
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };
  const close = () => stop().finally(() => rm(home, { recursive: true, force: true }));

  for await (const line of createInterface({ input: server.stdout })) {
    const [url] = /http:\/\/\S+#token=\S+/.exec(line) ?? [];
    if (url) return { url, folder, write, read: (path) => readFile(join(folder, path), "utf8"), stop, close };
  }
  await close();
  throw new Error(`parlance studio printed no address: ${said}`);
}

/** Tries `check` until it no longer throws, and gives its result. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

/**
 * A server and its page, for the length of `test`. The test fails if the page throws, breaks its content security
 * policy or asks anything of another origin. Options are those of `startServer` and of Playwright's `newContext`.
 */
export async function openStudio(test, browser, { files, open, env, ...contextOptions } = {}) {
  const server = await startServer({ files, open, env });
  const context = await browser.newContext({ viewport: { width: 1600, height: 1000 }, ...contextOptions });
  const complaints = [];
  test.after(async () => {
    await context.close();
    await server.close();
    assert.deepEqual(complaints, []);
  });

  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  context.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol !== "data:" && origin !== new URL(server.url).origin) complaints.push(`asked for ${request.url()}`);
  });

  const editor = page.getByRole("textbox", { name: "Program text" });
  /** Waits until every edit is made and read, and the sketch and the preview are of the text as it is. */
  const settled = () => page.locator("body[data-settled]").waitFor({ state: "attached" });
  await page.goto(server.url);
  await settled();

  return {
    ...server,
    page,
    editor,
    settled,
    /** All of the editor's text, also the lines that it has not drawn. */
    text: () => page.evaluate(() => window.parlanceStudio.text()),
    /** Replaces the text as pasting would. */
    async setText(text) {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async setTasks(count) {
      await page.getByRole("spinbutton", { name: "Tasks", exact: true }).fill(String(count));
    },
    /** Saves under a new name, or without one to the file that is open. */
    async save(path) {
      await page.keyboard.press(path ? "ControlOrMeta+Shift+s" : "ControlOrMeta+s");
      if (path) {
        await page.getByRole("textbox", { name: "File name" }).fill(path);
        await page.keyboard.press("Enter");
      }
      await page.locator(`[data-saved${path ? `=${JSON.stringify(path)}` : ""}]`).waitFor();
    },
  };
}

/**
 * Keeps the server's answers on `route` from the page until `release`, which resolves once the page has had them.
 * `first` resolves when one is held.
 */
export async function holdAnswers(page, route, times = Infinity) {
  const held = [];
  let onFirst;
  const first = new Promise((resolve) => (onFirst = resolve));
  await page.route(`**/api/${route}`, async (exchange) => {
    if (times-- <= 0) return exchange.continue();
    held.push({ exchange, response: await exchange.fetch() });
    onFirst();
  });
  const release = async () => {
    times = 0;
    for (const { exchange, response } of held) {
      await exchange.fulfill({ response });
      await (await exchange.request().response()).finished();
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.unroute(`**/api/${route}`);
  };
  return { first, release };
}
