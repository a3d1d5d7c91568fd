// The canvas and the editor as two views of one text.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { openCanvas } from "./canvas_driver.js";
import { holdAnswers, launchBrowser } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const OPENED = `# A ping.
size is "Bytes" and comes from "--size" or "-s" with default 8.

Task 0 sends a size byte message to task 1.  # The first
`;

test("both sides", async (t) => {
  const studio = await openCanvas(t, browser, { files: { "ping.ncptl": OPENED }, tasks: 8 });
  const { page, editor, sheet: canvas, text, setText, settled, save, read } = studio;
  const steps = () => canvas.locator("[data-path]").evaluateAll((found) => found.map((step) => step.ariaLabel));
  const state = async () => {
    await settled();
    return { text: await text(), steps: await steps() };
  };

  await t.test("it opens a program, edits on both sides and undoes", async () => {
    await page.keyboard.press("ControlOrMeta+o");
    await page.getByRole("option", { name: "ping.ncptl" }).dblclick();
    const opened = await state();
    assert.equal(opened.text, OPENED);
    assert.equal(opened.steps.length, 1);

    await studio.draw("0.1", 1, 3);
    const drawn = await state();
    assert.match(
      drawn.text,
      /^# A ping\.\nsize is .*\n\n.*to task 1 then {2}# The first\ntask 1 sends .* to task 3\.\n$/,
    );
    assert.equal(drawn.steps.length, 2);

    await editor.press("ControlOrMeta+End");
    await page.keyboard.insertText("All tasks synchronize.\n");
    const typed = await state();
    assert.equal(typed.text, `${drawn.text}All tasks synchronize.\n`);
    assert.match(typed.steps[2], /synchronize/i);

    await canvas.locator("[data-path]").first().click();
    await page.keyboard.press("Delete");
    const deleted = await state();
    assert.deepEqual(deleted.steps, typed.steps.slice(1));

    // One history, whichever side has the keyboard.
    for (const [side, keys, expected] of [
      [editor, "z", typed],
      [canvas, "z", drawn],
      [editor, "z", opened],
      [canvas, "z", opened],
      [canvas, "Shift+Z", drawn],
      [editor, "Shift+Z", typed],
    ]) {
      await side.press(`ControlOrMeta+${keys}`);
      assert.deepEqual(await state(), expected);
    }
    await save();
    assert.equal(await read("ping.ncptl"), typed.text);
  });

  await t.test("an edit on the canvas leaves the editor's cursor where it was", async () => {
    await setText(OPENED);
    await editor.press("ControlOrMeta+Home");
    await page.keyboard.press("ArrowRight");
    await settled();
    await studio.draw("0.1", 2, 4);
    await settled();
    await editor.press("#");
    assert.match(await text(), /^## A ping.*task 4/s);
  });

  await t.test("a key that overtakes an edit on the canvas is kept, and the edit refused", async () => {
    await setText(OPENED);
    await settled();
    const held = await holdAnswers(page, "write");
    await canvas.locator("[data-path]").first().click();
    await page.keyboard.press("Delete");
    await held.first;
    await editor.press("ControlOrMeta+End");
    await page.keyboard.type("#");
    await held.release();
    await page.getByText("that edit was not made").waitFor();
    assert.equal((await state()).text, `${OPENED}#`);
  });

  await t.test("the canvas cannot write over a syntax error", async () => {
    await setText(`${OPENED}Task 0 sends`);
    await settled();
    await canvas.press("ControlOrMeta+a");
    await page.keyboard.press("Delete");
    assert.equal((await state()).text, `${OPENED}Task 0 sends`);
  });

  await t.test("saving takes a field that is still being typed in", async () => {
    await setText(OPENED);
    await settled();
    await page.getByRole("toolbar").getByRole("button", { name: "Parameters" }).click();
    await page
      .getByRole("complementary")
      .getByLabel(/^Default/)
      .fill("64K");
    await save();
    assert.equal(await read("ping.ncptl"), OPENED.replace("default 8", "default 64K"));
  });
});
