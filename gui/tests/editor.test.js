import assert from "node:assert/strict";
import { after, test } from "node:test";

import { eventually, holdAnswers, launchBrowser, openStudio } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const PROGRAM = `# Größe 𝄞
size is "Bytes" and comes from "--size" or "-s" with default 8.
Task 0 sends a size byte message to task 1.
`;

test("the editor", async (t) => {
  const { page, editor, text, setText, settled } = await openStudio(t, browser, {
    files: { "one.ncptl": PROGRAM },
    open: "one.ncptl",
  });
  const hasText = (wanted) => eventually(async () => assert.equal(await text(), wanted));

  await t.test("colours the right characters after wide ones", async () => {
    assert.deepEqual(await editor.locator(".code-comment").allTextContents(), ["# Größe 𝄞"]);
    assert.deepEqual(await editor.locator(".code-string").allTextContents(), ['"Bytes"', '"--size"', '"-s"']);
    assert.deepEqual(await editor.locator(".code-verb").allTextContents(), ["sends"]);
  });

  await t.test("explains a name and goes to its declaration", async () => {
    await editor.locator(".code-variable").last().click();
    await page.keyboard.press("ControlOrMeta+i");
    await page.locator(".meaning", { hasText: "Bytes" }).waitFor();
    await page.keyboard.press("F12");
    await page.getByRole("region", { name: "Editor" }).getByText("2:1", { exact: true }).waitFor();
  });

  await t.test("comments a line out and in", async () => {
    await page.keyboard.press("ControlOrMeta+/");
    await hasText(PROGRAM.replace("size is", "# size is"));
    await eventually(async () => assert.deepEqual(await page.locator(".cm-lintRange").allTextContents(), ["size"]));
    await page.keyboard.press("ControlOrMeta+/");
    await hasText(PROGRAM);
    await page.locator(".cm-lintRange").waitFor({ state: "detached" });
  });

  await t.test("takes an offer with Tab, but not with Enter", async () => {
    await setText("All tasks ");
    await page.keyboard.type("synchroni");
    await page
      .getByRole("option", { name: /^synchronize/ })
      .first()
      .waitFor();
    await page.keyboard.press("Enter");
    await hasText("All tasks synchroni\n");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("z");
    await page
      .getByRole("option", { name: /^synchronize/ })
      .first()
      .waitFor();
    await page.keyboard.press("Tab");
    assert.match(await text(), /^All tasks synchronizes?$/);
  });

  await t.test("fills in a snippet's fields", async () => {
    await editor.press("ControlOrMeta+a");
    await page.keyboard.type("ping");
    await page.getByRole("option", { name: /^ping-pong/ }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.type("7");
    await settled();
    assert.match(await text(), /\b7\b.* then\s.*\b7\b/s);
    assert.equal(await page.locator("[data-verdict]").getAttribute("data-verdict"), "ok");
  });

  const UNTIDY = "Task 0   sends a message to task 1.\n";

  await t.test("formats as one step of the history", async () => {
    await setText(UNTIDY);
    await page.keyboard.press("ControlOrMeta+Shift+f");
    await hasText("Task 0 sends a message to task 1.\n");
    await page.keyboard.press("ControlOrMeta+z");
    await hasText(UNTIDY);
  });

  await t.test("keeps a key that is typed while it formats", async () => {
    const held = await holdAnswers(page, "format");
    await page.keyboard.press("ControlOrMeta+Shift+f");
    await held.first;
    await editor.press("ControlOrMeta+End");
    await page.keyboard.type("#");
    await held.release();
    await settled();
    assert.equal(await text(), `${UNTIDY}#`);
  });
});
