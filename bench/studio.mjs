// Drives the page for studio.py: node studio.mjs PROGRAM EDITS. Prints lists of milliseconds as JSON.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openStudio } from "../gui/tests/harness.js";

const RUNAWAY = "For each i in {1, ..., 1E15} tasks t such that (t*t + i) mod 7 = 9 send a i byte message to task 0.";

/** In the page: from the next key going down until the frame after the one with the preview of that length of text. */
function watch(length) {
  window.timing = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("no preview came")), 15_000);
    let start;
    performance.clearResourceTimings();
    addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (!document.querySelector(`[data-preview-of="${length}"]`)) return;
      observer.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => {
          const request = performance.getEntriesByName(`${location.origin}/api/preview`).at(-1);
          resolve({ painted: performance.now() - start, answered: request.duration });
        }),
      );
    });
    observer.observe(document.body, { subtree: true, attributeFilter: ["data-preview-of"] });
  });
}

const text = await readFile(process.argv[2], "utf8");
const edits = Number(process.argv[3]);
const browser = await launchBrowser();
const endings = [() => browser.close()];
try {
  const test = { after: (ending) => endings.unshift(ending) };
  const studio = await openStudio(test, browser, { files: { "p.ncptl": text }, open: "p.ncptl" });
  const { page, editor, settled } = studio;
  await studio.setTasks(16);
  await settled();

  const timed = async (key, length) => {
    await page.evaluate(watch, length);
    await page.keyboard.press(key);
    const timing = await page.evaluate(() => window.timing);
    await settled();
    assert.equal(await page.locator("[data-verdict]").getAttribute("data-verdict"), "ok");
    await sleep(200);
    return timing;
  };
  const times = { painted: [], answered: [], recovered: [] };

  // The count of repetitions is in the picture, so each key changes that.
  await editor.press("ControlOrMeta+Home");
  for (let right = text.indexOf("1000."); right > -4; --right) await page.keyboard.press("ArrowRight");
  for (let edit = 0; edit < edits; ++edit) {
    const { painted, answered } = await (edit % 2 === 0
      ? timed("0", text.length + 1)
      : timed("Backspace", text.length));
    const repetitions = edit % 2 === 0 ? /× 10\D?000$/ : /× 1000$/;
    assert.ok((await page.locator(".diagram svg text", { hasText: repetitions }).count()) > 0, "the diagram is stale");
    times.painted.push(painted);
    times.answered.push(answered);
  }

  // The runaway is a comment until its # is deleted.
  await editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(`#${RUNAWAY}`);
  for (let left = RUNAWAY.length; left > 0; --left) await page.keyboard.press("ArrowLeft");
  const { length } = await studio.text();
  for (let edit = 0; edit < 5; ++edit) {
    await page.keyboard.press("Backspace");
    await sleep(500);
    times.recovered.push((await timed("#", length)).painted);
  }
  console.log(JSON.stringify(times));
} finally {
  for (const ending of endings) await ending();
}
