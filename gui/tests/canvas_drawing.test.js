// Drawing with the mouse, a finger and the keyboard, and what the programs that come of it do.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { openCanvas } from "./canvas_driver.js";
import { eventually, launchBrowser, root } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const send = (from, to) => `task ${from} sends a 1 kilobyte message to task ${to}`;
const PING_PONG = `${send(0, 1)} then ${send(1, 0)}`;

test("a ping-pong that is drawn, looped, measured and saved runs on MPI", async (t) => {
  const canvas = await openCanvas(t, browser);
  await canvas.page.getByText("Drag from one task to another").waitFor();
  await canvas.draw("0.0", 0, 1);
  await canvas.draw("0.1", 1, 0);
  await canvas.expect(PING_PONG);
  await canvas.select("0.0", "0.1");
  await canvas.choose("Wrap", "Repeat");
  await canvas.choose("Wrap", "Measure");
  await canvas.set("Column 1", "Add a column");
  await canvas.set("Column 2", "Value", "total_bytes");
  await canvas.set("Column 2", "Heading", "Bytes");
  await canvas.save("pingpong.ncptl");

  const words = ["run", "pingpong.ncptl", "-n", "2", "--backend", "mpi", "--json", "--", "--reps=50"];
  const { tables } = JSON.parse(await canvas.parlance(...words));
  const [time, bytes] = tables[0].columns;
  assert.equal(tables.length, 1);
  assert.equal(time.heading, "Time per repetition (us)");
  assert.equal(time.values.length, 1);
  assert.ok(time.values[0] > 0);
  // The warm-up is not counted.
  assert.deepEqual(bytes.values, [50 * 2 * 1024]);
  assert.match(await canvas.read("pingpong.ncptl"), /elapsed_usecs ?\/ ?reps /);
});

test("two arrows extend to a ring that is right at 7 tasks", async (t) => {
  const canvas = await openCanvas(t, browser, { tasks: 8 });
  const { page, sheet } = canvas;
  await canvas.draw("0.0", 0, 1);
  await canvas.set("Message", "Size", "4");
  await canvas.set("Comments", "Comment above", "to the right");
  await canvas.draw("0.1", 1, 2);
  await page.getByRole("button", { name: "Extend 2 arrows" }).click();
  const dialog = page.getByRole("dialog", { name: "Extend to all tasks" });
  await dialog
    .getByRole("button", { name: /7 arrows/ })
    .first()
    .hover();
  await sheet.locator('.ghost[data-arrows="7"]').waitFor();
  await dialog.getByRole("button", { name: /^Ring/ }).hover();
  await sheet.locator('.ghost[data-arrows="8"]').waitFor();
  await dialog.getByRole("button", { name: /^Ring/ }).click();
  await canvas.expect(`# to the right
    all tasks t asynchronously send a 4 kilobyte message to task (t+1) mod num_tasks then all tasks await completion`);
  await canvas.save("ring.ncptl");

  const { matrix } = JSON.parse(await canvas.parlance("stats", "ring.ncptl", "-n", "7", "--json"));
  const targets = [1, 2, 3, 4, 5, 6, 0];
  assert.deepEqual(
    matrix,
    targets.map((target, source) => ({ source, target, messages: 1, bytes: 4096 })),
  );
  await canvas.parlance("check", "ring.ncptl", "-n", "7");

  await canvas.load(send(0, 1));
  await canvas.select("0.0");
  await canvas.keys("e");
  await dialog.getByRole("spinbutton", { name: "Period" }).fill("4");
  await dialog
    .getByRole("button", { name: /2 arrows/ })
    .first()
    .click();
  await sheet.locator('.message[data-arrows="2"]').waitFor();
  await canvas.setTasks(12);
  await sheet.locator('.message[data-arrows="3"]').waitFor();
});

test("a benchmark is made with the keyboard alone, as fast as keys come", async (t) => {
  const canvas = await openCanvas(t, browser);
  await canvas.sheet.focus();
  await canvas.keys("ArrowDown Enter ArrowRight Enter ArrowDown Enter ArrowLeft Enter Shift+ArrowUp m l f");
  await canvas.expect(`for each size in {1, 2, 4, ..., 1M} {
    for 100 repetitions plus 10 warmup repetitions and a synchronization {
      task 0 resets its counters then
      task 0 sends a size byte message to task 1 then task 1 sends a size byte message to task 0 then
      task 0 logs the size as "Bytes" and the median of elapsed_usecs as "Time (us)"
    } then task 0 computes aggregates }`);

  await canvas.load(send(0, 1));
  await canvas.keys("Home ArrowDown Enter");
  await canvas.page.keyboard.type("2");
  await canvas.keys("Enter");
  await canvas.expect("task 0 sends a 2 kilobyte message to task 1");
  await canvas.keys(
    "Escape ArrowDown Control+ArrowLeft Space ArrowRight ArrowRight Space c Alt+ArrowUp End Control+a y",
  );
  await canvas.expect(`tasks {0, 2} compute for 10 microseconds then
    task 0 sends a 2 kilobyte message to task 1 then all tasks synchronize`);
});

test("a finger draws", async (t) => {
  const canvas = await openCanvas(t, browser, { hasTouch: true });
  const screen = await canvas.page.context().newCDPSession(canvas.page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await canvas.task("0.0", 3));
  for (const task of [2, 1]) await touch("touchMove", await canvas.task("0.0", task));
  await touch("touchEnd");
  await canvas.expect(send(3, 1));
});

test("the drawing", async (t) => {
  const canvas = await openCanvas(t, browser);
  const { page, sheet } = canvas;

  await t.test("takes arrows between steps and inside frames", async () => {
    await canvas.load("For 2 repetitions { all tasks synchronize then task 0 sleeps for 1 second }");
    await canvas.draw("0.0.0.1", 2, 3);
    await canvas.draw("0.0", 3, 0);
    await canvas.expect(`${send(3, 0)} then
      for 2 repetitions { all tasks synchronize then ${send(2, 3)} then task 0 sleeps for 1 second }`);
  });

  await t.test("has a rubber band for tasks and for steps", async () => {
    await canvas.load(PING_PONG);
    const [left, right] = [await canvas.task("0.2", 1), await canvas.task("0.2", 3)];
    await canvas.drag({ x: left.x - 22, y: left.y + 30 }, { x: right.x, y: right.y - 8 });
    await canvas.draw("0.2", 2, 0);
    await canvas.expect(`${PING_PONG} then tasks {1, 2, 3} send a 1 kilobyte message to task 0`);
    const [top, bottom] = [await canvas.task("0.0", 3), await canvas.task("0.2", 2)];
    await canvas.drag({ x: top.x + 25, y: top.y }, bottom);
    await canvas.keys("Delete");
    await canvas.expect("tasks {1, 2, 3} send a 1 kilobyte message to task 0");
  });

  await t.test("follows the editor's cursor, marks problems, and waits out a syntax error", async () => {
    await canvas.load(`${send(0, 1)} then\ntask 1 computes for nothing seconds`);
    await canvas
      .step("0.1")
      .getByRole("img", { name: /^error: .*nothing/ })
      .waitFor();
    await canvas.editor.press("Control+Home");
    await sheet.locator('.selected[data-path="0.0"]').waitFor();
    await canvas.setText("task 0 sends");
    await page.getByText("The drawing follows once").waitFor();
    await sheet.press("c");
    await page.getByText("Mend the syntax error").waitFor();
    assert.equal(await canvas.text(), "task 0 sends");
  });

  await t.test("is compact on request, and then still inserts after what is above", async () => {
    await canvas.load(`${PING_PONG} then ${send(2, 3)}`);
    assert.equal(await sheet.locator(".figures-row").count(), 3);
    await page.getByRole("button", { name: "Compact" }).click();
    const rows = () =>
      sheet
        .locator(".figures-row")
        .evaluateAll((all) => all.map((row) => [...row.querySelectorAll(".step")].map((step) => step.dataset.path)));
    await eventually(async () => assert.deepEqual(await rows(), [["0.0", "0.2"], ["0.1"]]));
    await canvas.draw("0.1", 3, 2);
    await canvas.expect(`${PING_PONG} then ${send(2, 3)} then ${send(3, 2)}`);
    await canvas.keys("k");
  });

  await t.test("shows program text as text", async () => {
    await canvas.load('# <img src=x>\nTask 0 outputs "<img src=y>" then task 0 logs 1 as "<img src=z>".');
    assert.equal((await sheet.textContent()).match(/<img src=.>/g).length, 3);
    assert.equal(await sheet.locator("img").count(), 0);
  });

  await t.test("has elements only for what is in view, but prints all", async () => {
    await canvas.load(Array.from({ length: 200 }, () => send(0, 1)).join(" then\n"));
    await canvas.keys("End ArrowUp");
    await canvas.step("0.199").waitFor();
    assert.ok((await sheet.locator(".step").count()) < 40);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await page.locator(".printed-drawing .arrows").count(), 200);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  });

  await t.test("reaches the last of 256 tasks, and makes do with one", async () => {
    await canvas.load("all tasks synchronize");
    await canvas.setTasks(256);
    await canvas.settled();
    await sheet.press("End");
    await canvas.keys(`Control+ArrowLeft Enter ${Array(16).fill("Control+ArrowRight").join(" ")} Enter`);
    await canvas.expect(`all tasks synchronize then ${send(0, 255)}`);
    await sheet.locator('.tasks [data-task="255"]').first().waitFor();
    await canvas.setTasks(1);
    await eventually(async () => assert.equal(await sheet.locator('[data-task]:not([data-task="0"])').count(), 0));
  });

  await t.test("shows every example", async () => {
    await canvas.setTasks(4);
    const folder = join(root, "examples");
    const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".ncptl"));
    assert.ok(names.length > 40);
    for (const name of names) {
      const text = await readFile(join(folder, name), "utf8");
      await canvas.setText(text);
      await canvas.editor.press("Control+Home");
      const paper = sheet.locator(".paper:not(.stale):not(.provisional)", { hasText: text.split("\n")[0] });
      assert.doesNotMatch(await paper.textContent(), /cannot be drawn/, name);
    }
  });
});
