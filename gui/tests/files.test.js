import assert from "node:assert/strict";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { holdAnswers, launchBrowser, openStudio, root } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const program = (number) => `Task 0 computes for ${number} seconds.\n`;

test("files", async (t) => {
  const studio = await openStudio(t, browser, {
    files: { "one.ncptl": program(1), "deep/two.ncptl": program(2) },
    open: "one.ncptl",
  });
  const { page, text, setText, settled, save, read, write } = studio;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const answer = async (name) => {
    await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
    await settled();
  };
  const pick = async (keys, filter) => {
    await page.keyboard.press(keys);
    await page.getByRole("combobox", { name: "Filter" }).fill(filter);
    await page.keyboard.press("Enter");
  };
  const comeBack = async () => {
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await settled();
  };

  await t.test("the token leaves the address", () => {
    assert.equal(page.url(), studio.url.replace(/#.*/, ""));
  });

  await t.test("what is typed during a save is not taken for saved", async () => {
    await setText(program(3));
    const held = await holdAnswers(page, "save");
    await page.keyboard.press("ControlOrMeta+s");
    await held.first;
    await setText(program(4));
    await held.release();
    await settled();
    assert.equal(await read("one.ncptl"), program(3));
    assert.match(await page.title(), /^• one.ncptl/);
  });

  await t.test("unsaved text outlives a reload, which asks first", async () => {
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
    await Promise.all([page.reload(), asked]);
    await settled();
    assert.equal(await text(), program(4));
    assert.match(await page.title(), /^• one.ncptl/);
  });

  await t.test("opening another asks about unsaved text", async () => {
    await pick("ControlOrMeta+o", "two");
    await answer("Cancel");
    assert.equal(await text(), program(4));
    await pick("ControlOrMeta+o", "two");
    await answer("Save");
    assert.equal(await read("one.ncptl"), program(4));
    assert.equal(await text(), program(2));
    await page.keyboard.press("ControlOrMeta+z");
    await settled();
    assert.equal(await text(), program(2));
  });

  await t.test("saving warns of a change on disk", async () => {
    await setText(program(5));
    await write("deep/two.ncptl", program(66));
    await page.keyboard.press("ControlOrMeta+s");
    await answer("Load from disk");
    assert.equal(await text(), program(66));
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await text(), program(5));

    await write("deep/two.ncptl", program(777));
    await comeBack();
    await press("Keep my text");
    await page.keyboard.press("ControlOrMeta+s");
    await answer("Cancel");
    assert.equal(await read("deep/two.ncptl"), program(777));
    await page.keyboard.press("ControlOrMeta+s");
    await answer("Overwrite");
    assert.equal(await read("deep/two.ncptl"), program(5));
  });

  await t.test("a saved file follows the disk, and can be saved again if it goes", async () => {
    await write("deep/two.ncptl", program(8888));
    await comeBack();
    assert.equal(await text(), program(8888));
    await rm(join(studio.folder, "deep/two.ncptl"));
    await comeBack();
    await press("Save it again");
    await settled();
    assert.equal(await read("deep/two.ncptl"), program(8888));
  });

  await t.test("an example is saved under a name that the server allows and that is free", async () => {
    await pick("ControlOrMeta+e", "latency");
    await settled();
    const latency = await text();
    assert.equal(latency.split("\n")[0], (await readFile(join(root, "examples/latency.ncptl"), "utf8")).split("\n")[0]);

    const name = page.getByRole("textbox", { name: "File name" });
    await page.keyboard.press("ControlOrMeta+s");
    assert.equal(await name.inputValue(), "latency.ncptl");
    await name.fill("../outside");
    await name.press("Enter");
    await page.getByRole("dialog").getByRole("alert").waitFor();
    await name.fill("one");
    await name.press("Enter");
    await page.getByRole("dialog", { name: "Replace the file?" }).getByRole("button", { name: "Cancel" }).click();
    await name.waitFor();
    await answer("Cancel");
    await save("mine.ncptl");
    assert.deepEqual([await read("mine.ncptl"), await read("one.ncptl")], [latency, program(4)]);
  });

  await t.test("a wrong token is explained, and the right one mends it", async () => {
    await page.goto(studio.url.replace(/=.*/, "=wrong"));
    const refusal = page.getByRole("alert").filter({ hasText: "token" });
    await refusal.waitFor();
    await setText(program(9));
    await page.goto(studio.url);
    await refusal.waitFor({ state: "hidden" });
    await settled();
    assert.equal(await page.getByRole("status", { name: "Verdict" }).getAttribute("data-verdict"), "ok");
    assert.equal(await text(), program(9));
  });

  await t.test("the text can be had when the server has gone", async () => {
    await studio.stop();
    await setText(program(10));
    await page.getByRole("alert").filter({ hasText: "has stopped" }).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download the text")]);
    assert.equal(await readFile(await download.path(), "utf8"), program(10));
    await page.keyboard.press("ControlOrMeta+s");
    await page.getByRole("dialog", { name: "Not saved" }).waitFor();
  });
});

test("a file on the command line need not exist yet", async (t) => {
  const { setText, save, read } = await openStudio(t, browser, { open: "new.ncptl" });
  await setText(program(1));
  await save();
  assert.equal(await read("new.ncptl"), program(1));
});
