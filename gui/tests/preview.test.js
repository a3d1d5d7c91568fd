import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { eventually, holdAnswers, launchBrowser, openStudio } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const SOUND = "Task 0 sends a 24 byte message to task 1.\n";
const DEADLOCK = "# A ring\nAll tasks t send an 8 byte message to task (t+1) mod num_tasks.\n";
// A random number in each iteration keeps check from folding the loop.
const RUNAWAY = "For 1E15 repetitions let t be a random task while task t computes for 1 microsecond.\n";

test("the preview", async (t) => {
  const { page, editor, text, setText, setTasks, settled } = await openStudio(t, browser);
  const verdict = page.getByRole("status", { name: "Verdict" });
  const diagram = page.getByRole("group", { name: "Space-time diagram" });
  const problems = page.getByRole("list", { name: "Problems" });
  const cursorAt = (place) => page.getByRole("region", { name: "Editor" }).getByText(place, { exact: true }).waitFor();
  const show = async (program) => {
    await setText(program);
    await settled();
  };

  await t.test("follows the text, the task count and the machine", async () => {
    await show(SOUND);
    assert.equal(await verdict.textContent(), "No faults with 16 tasks.");
    assert.match(await diagram.textContent(), /24 B.*16 tasks, logical time/s);
    await setTasks(3);
    await page.getByRole("combobox", { name: "Machine" }).selectOption({ index: 1 });
    await settled();
    assert.match(await diagram.textContent(), /3 tasks, (?!logical)/);
    await page.getByRole("combobox", { name: "Machine" }).selectOption("");
  });

  await t.test("lists a fault, which leads to its line", async () => {
    await show(DEADLOCK);
    assert.equal(await verdict.getAttribute("data-verdict"), "fault");
    await problems.getByRole("button", { name: /deadlock: 3 tasks/ }).click();
    await cursorAt("2:1");
  });

  await t.test("takes the program's options", async () => {
    await show(`n is "Bytes" and comes from "--size" or "-s" with default 8. ${SOUND.replace("24", "n")}`);
    await page.getByRole("button", { name: /^Options/ }).click();
    await page.getByRole("textbox", { name: /^--size/ }).fill("2K");
    await settled();
    assert.match(await diagram.textContent(), /2 KiB/);
    await page.getByRole("button", { name: /^Options/ }).click();
    await show(SOUND);
    assert.equal(await problems.getByRole("listitem").count(), 0);
  });

  await t.test("marks the old diagram while the text has an error", async () => {
    assert.equal(await page.getByText("Out of date").isVisible(), false);
    await show("Task 0 sends");
    await page.getByText("Out of date").waitFor();
    assert.equal(await verdict.getAttribute("data-verdict"), "error");
    assert.match(await diagram.textContent(), /24 B/);
  });

  await t.test("drops an answer that comes after a newer one", async () => {
    const held = await holdAnswers(page, "preview", 1);
    await setText(DEADLOCK);
    await held.first;
    await show(SOUND);
    await held.release();
    assert.equal(await verdict.getAttribute("data-verdict"), "ok");
    assert.equal(await page.locator("[data-preview-of]").getAttribute("data-preview-of"), String(SOUND.length));
  });

  await t.test("cancels a runaway with the next edit", async () => {
    const runaway = page.waitForRequest((request) => request.url().endsWith("/preview"));
    await setText(RUNAWAY);
    await page.getByText("Checking…").waitFor();
    await page.getByText("Out of date").waitFor();
    await editor.press("ControlOrMeta+Home");
    await page.keyboard.type("#");
    await settled();
    assert.equal(await text(), `#${RUNAWAY}`);
    assert.equal(await verdict.getAttribute("data-verdict"), "ok");
    assert.equal((await (await (await runaway).response()).json()).error, "cancelled");
  });

  await t.test("keeps markup in a program as text", async () => {
    const markup = "</title></text></svg><img src=x id=planted><script>window.planted=1</script>";
    await show(`# ${markup}\nAssert that "${markup}" with num_tasks > 99.\n`);
    assert.ok((await verdict.textContent()).includes(markup));
    await show(`p is "${markup}" and comes from "--p" or "-p" with default 1.
      Task 0 sends a message using tag "${markup}" to task 1 then task 0 outputs "${markup}" then
      task 0 logs p as "${markup}".`);
    assert.equal(await verdict.getAttribute("data-verdict"), "ok");
    assert.equal(await page.locator("#planted, body script, body img[src=x]").count(), 0);
    assert.equal(await page.evaluate(() => window.planted), undefined);
  });

  await t.test("lets only shapes and text out of an SVG", async () => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" tabindex="0"><script>planted()</script>
      <style>* { display: none }</style><image href="/planted"/><foreignObject/>
      <text id="planted" class="header" style="position: fixed" fill="url(/planted)">kept</text></svg>`;
    const json = { verdict: "ok", summary: "", diagnostics: [], svg };
    await page.route("**/api/preview", (route) => route.fulfill({ json }), { times: 1 });
    await show(SOUND);
    assert.equal((await diagram.locator("svg").innerHTML()).trim(), "<text>kept</text>");
    assert.equal(await diagram.locator("svg").getAttribute("tabindex"), null);
  });

  await t.test("zooms, and leads from a mark to its line", async () => {
    await show(`\n${SOUND.replace("sends a 24 byte message to task 1", "computes for 1 second")}`);
    const width = async () => (await diagram.getByRole("img").boundingBox()).width;
    const fitted = await width();
    await diagram.press("+");
    assert.ok((await width()) > fitted);
    await diagram.press("w");
    assert.equal(await width(), fitted);
    await diagram.locator("rect[data-line]").first().click();
    await cursorAt("2:1");
  });

  await t.test("is exported and printed", async () => {
    await show(SOUND);
    const exported = async (name) => {
      await page.getByRole("button", { name: "Export" }).click();
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("menuitem", { name }).click(),
      ]);
      return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
    };
    assert.deepEqual(await exported("Program text"), ["untitled.ncptl", SOUND]);
    assert.match((await exported("Diagram as SVG")).join(), /^untitled.svg,<svg.*3 tasks.*24 B/s);
    assert.match((await exported("Program as C++")).join(), /^untitled.cpp,.*#include/s);

    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await eventually(async () =>
      assert.match(await page.locator("body").innerText(), /^untitled.ncptl\s+Task 0.*24 B/s),
    );
  });
});
