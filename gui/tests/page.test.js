// Themes, the layout and the keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openStudio } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the page", async (t) => {
  const { page, editor, settled } = await openStudio(t, browser, { open: "latency", colorScheme: "dark" });
  const canvas = page.getByRole("application", { name: "Drawing" });
  const diagram = page.getByRole("group", { name: "Space-time diagram" });
  const hasKeyboard = (part) => part.evaluate((element) => element.contains(document.activeElement));
  const isInkLight = async () => {
    const fill = await diagram.getByText("latency.ncptl").evaluate((text) => getComputedStyle(text).fill);
    return Number(/\d+/.exec(fill)) > 128;
  };

  await t.test("follows the system's theme until another is chosen, diagram and all", async () => {
    assert.equal(await isInkLight(), true);
    await page.getByRole("button", { name: "Theme" }).press("Enter");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    assert.equal(await isInkLight(), false);
    await page.reload();
    await settled();
    assert.equal(await isInkLight(), false);
  });

  await t.test("F6 visits every pane", async () => {
    for (const part of [canvas, page.getByRole("complementary"), editor, diagram, canvas]) {
      await page.keyboard.press("F6");
      assert.ok(await hasKeyboard(part), String(part));
    }
  });

  await t.test("every control has a name", async () => {
    await page.getByRole("button", { name: /^Options/ }).click();
    const outline = await page.locator("body").ariaSnapshot();
    assert.match(outline, /- slider "Task count"/);
    assert.doesNotMatch(outline, /- (button|textbox|combobox|slider|spinbutton|tab|checkbox)(:| \[|$)/m);
  });

  await t.test("refuses a task count that it cannot show", async () => {
    const field = page.getByRole("spinbutton", { name: "Tasks", exact: true });
    await field.fill("0");
    await field.press("Enter");
    await page.getByText("1 to 256 tasks").waitFor();
    assert.equal(await field.inputValue(), "16");
  });

  await t.test("a handle resizes the panes", async () => {
    const { x, y } = await page.getByRole("separator", { name: "Width of the canvas" }).boundingBox();
    const before = await editor.boundingBox();
    await page.mouse.move(x + 4, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 104, y + 50);
    await page.mouse.up();
    assert.ok(Math.abs((await editor.boundingBox()).x - before.x - 100) < 2);
  });

  await t.test("shows one pane at a time in a narrow window, with every control inside it", async () => {
    await page.setViewportSize({ width: 400, height: 800 });
    for (const [name, shown] of Object.entries({ Canvas: canvas, Text: editor, Preview: diagram })) {
      await page.getByRole("tab", { name }).click();
      for (const part of [canvas, editor, diagram]) assert.equal(await part.isVisible(), part === shown);
      const outside = await page
        .locator("button, input, select")
        .evaluateAll((all) =>
          all.filter((one) => one.getBoundingClientRect().right > innerWidth).map((one) => one.outerHTML),
        );
      assert.deepEqual(outside, []);
    }
  });
});
