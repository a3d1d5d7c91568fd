// The commands of the canvas, and that none of them loses a comment.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openCanvas } from "./canvas_driver.js";
import { eventually, holdAnswers, launchBrowser } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const send = (from, to) => `task ${from} sends a 1 kilobyte message to task ${to}`;
const PING_PONG = `${send(0, 1)} then ${send(1, 0)}`;
const REPEAT = "repetitions plus 10 warmup repetitions and a synchronization";
const reps = (count) => `reps is "Timed repetitions" and comes from "--reps" or "-r" with default ${count}.`;

test("editing", async (t) => {
  const canvas = await openCanvas(t, browser);
  const { page } = canvas;
  const comments = async () => (await canvas.text()).match(/#.*/g);

  await t.test("selected tasks act", async () => {
    const first = "all tasks await completion";
    await canvas.load(first);
    for (const [keys, tasks, text] of [
      ["c", [2], "task 2 computes for 10 microseconds"],
      ["z", [3, 1], "tasks {1, 3} sleep for 10 microseconds"],
      ["t", [0], "task 0 touches a 1 megabyte memory region"],
      ["w", [0, 1, 2, 3], "all tasks await completion"],
      ["y", [0, 1], "tasks {0, 1} synchronize"],
      ["b", [2], "task 2 multicasts a 1 kilobyte message to all other tasks"],
      ["b", [2, 0, 1], "task 2 multicasts a 1 kilobyte message to tasks {0, 1}"],
      ["r", [1], "all tasks reduce 128 doubles to task 1"],
      ["a", [1, 2], "tasks {1, 2} reduce 128 doubles"],
      ["g", [3], "all tasks gather a 1 kilobyte message to task 3"],
      ["s", [3], "task 3 scatters a 1 kilobyte message to all tasks"],
      ["x", [0, 2], "tasks {0, 2} exchange a 1 kilobyte message"],
      ["n", [0], "all tasks scan 128 doubles"],
      ["o", [1], 'task 1 outputs "Hello"'],
      ["Exclusive scan", [0], "all tasks exclusively scan 128 doubles"],
      ["Reduce and scatter", [0], "all tasks reduce and scatter 128 doubles"],
      ["Receive", [1, 0], "task 1 receives a 1 kilobyte message from task 0"],
    ]) {
      await canvas.pick("0.1", ...tasks);
      await (keys.length > 1 ? canvas.choose("Add", keys) : canvas.keys(keys));
      await canvas.expect(`${first} then ${text}`);
      await canvas.keys("Control+z");
      await canvas.expect(first);
    }
    await canvas.keys("Control+Shift+z");
    await canvas.expect(`${first} then task 1 receives a 1 kilobyte message from task 0`);
  });

  await t.test("steps are wrapped and unwrapped", async () => {
    await canvas.load(PING_PONG);
    await canvas.select("0.0", "0.1");
    for (const [command, heading] of [
      ["Repeat", `for 100 ${REPEAT}`],
      ["Timed loop", "for 1 second plus 100 warmup milliseconds and a synchronization"],
      ["Condition", "if num_tasks > 1 then"],
      ["Let", "let peer be num_tasks-1 while"],
      ["Block", ""],
    ]) {
      await canvas.choose("Wrap", command);
      await canvas.expect(`${heading} { ${PING_PONG} }`);
      await canvas.keys("u");
      await canvas.expect(PING_PONG);
    }
  });

  await t.test("the time per repetition stays that, whatever happens to the loop", async () => {
    const measured = (steps, time) => `task 0 resets its counters then ${steps} then task 0 logs the median of ${time}`;
    await canvas.load(PING_PONG);
    await canvas.keys("Control+a m");
    await canvas.expect(measured(PING_PONG, 'elapsed_usecs as "Time (us)"'));
    await canvas.select("0.1");
    await canvas.keys("l");
    await canvas.expect(measured(`for 100 ${REPEAT} ${send(0, 1)} then ${send(1, 0)}`, 'elapsed_usecs as "Time (us)"'));
    await canvas.keys("u");
    await canvas.select("0.1", "0.2");
    await canvas.keys("m");
    await page.getByText("already measures these steps").waitFor();
    await canvas.keys("l");
    const perRepetition = (count) =>
      `${reps(100)} ${measured(`for ${count} ${REPEAT} { ${PING_PONG} }`, `elapsed_usecs/${count} as "Time per repetition (us)"`)}`;
    await canvas.expect(perRepetition("reps"));
    await canvas.set("Settings", "Repetitions", "7");
    await canvas.expect(perRepetition("7"));
    await canvas.choose("Wrap", "Unwrap");
    await canvas.expect(`${reps(100)} ${measured(PING_PONG, 'elapsed_usecs as "Time (us)"')}`);
    await canvas.select("0.0");
    await canvas.keys("u");
    await canvas.expect(`${reps(100)} ${PING_PONG}`);
  });

  await t.test("a divisor of the user's own follows its loop too", async () => {
    const program = (loop, count) =>
      `task 0 resets its counters then ${loop} then task 0 logs elapsed_usecs/${count} as "Step"`;
    const loop = (count) => `for ${count} repetitions { all tasks synchronize }`;
    await canvas.load(program(loop(5), 5));
    await canvas.select("0.1");
    await canvas.choose("Wrap", "Block");
    await canvas.select("0.1.0.0");
    await canvas.set("Settings", "Repetitions", "2 * 4");
    await canvas.expect(program(`{ ${loop("2*4")} }`, "(2*4)"));
  });

  await t.test(
    "a value that goes on after its divisor follows, and any other use of the count is pointed out",
    async () => {
      const program = (
        count,
      ) => `${reps(5)} task 0 resets its counters then for ${count} repetitions { ${PING_PONG} } then
      task 0 logs elapsed_usecs/${count}/2 as "Latency" and reps/elapsed_usecs as "Rate"`;
      await canvas.load(program("reps"));
      await canvas.select("0.1");
      await canvas.set("Settings", "Repetitions", "7");
      await canvas.expect(program("7"));
      await page.getByText("Check the value of “Rate”.").waitFor();
    },
  );

  await t.test("a log that moves into its loop no longer divides by the count", async () => {
    const start = "task 0 resets its counters then for 5 repetitions";
    await canvas.load(`${start} { ${PING_PONG} } then task 0 logs elapsed_usecs/5 as "Time per repetition (us)"`);
    await canvas.select("0.2");
    await canvas.keys("Alt+ArrowUp");
    await canvas.expect(`${start} { ${PING_PONG} then task 0 logs elapsed_usecs as "Time (us)" }`);
  });

  await t.test("a size that is no longer in bytes is not headed so", async () => {
    const program = (unit, heading) =>
      `for each size in {1, 2} { task 0 sends a size ${unit} message to task 1 then task 0 logs size as "${heading}" }`;
    await canvas.load(program("byte", "Bytes"));
    await canvas.select("0.0.0.0");
    await canvas.set("Message", "Size unit", "word");
    await canvas.expect(program("word", "size"));
  });

  await t.test("a barrier of some tasks does not stand in for a measurement's own", async () => {
    const barrier = "tasks t such that t > 1 synchronize";
    await canvas.load(`${barrier} then ${send(0, 1)}`);
    await canvas.select("0.1");
    await canvas.keys("m");
    await canvas.expect(`${barrier} then all tasks synchronize then task 1 resets its counters then ${send(0, 1)} then
      task 1 logs the median of elapsed_usecs as "Time (us)"`);
  });

  await t.test("a drag is given up if an edit that was under way moves its steps", async () => {
    await canvas.load(`${PING_PONG} then ${send(2, 3)}`);
    await canvas.select("0.0");
    const [from, to] = [await canvas.centreOf(canvas.step("0.1")), await canvas.task("0.3", 0)];
    const writing = await holdAnswers(page, "write", 1);
    await canvas.keys("Delete");
    await writing.first;
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
    await writing.release();
    await page.getByText("The drawing changed under the pointer").waitFor();
    await canvas.expect(`${send(1, 0)} then ${send(2, 3)}`);
  });

  await t.test("what no one task sees whole is timed by all, with a row for each size", async () => {
    await canvas.load("Task 0 multicasts a 1 kilobyte message to all other tasks");
    await canvas.keys("Control+a f m");
    await canvas.expect(`for each size in {1, 2, 4, ..., 1M} {
      all tasks synchronize then all tasks reset their counters then
      task 0 multicasts a size byte message to all other tasks then
      all tasks log the size as "Bytes" and the median of elapsed_usecs as "Time (us)" with the maximum across tasks then
      all tasks compute aggregates }`);
  });

  await t.test("steps move by drag and by key, into frames and other sentences", async () => {
    await canvas.load(`${PING_PONG} then for 2 repetitions { all tasks synchronize }.\n${send(2, 3)}.`);
    await canvas.drag(await canvas.centreOf(canvas.step("0.0")), await canvas.task("0.2.0.1", 0));
    await canvas.expect(
      `${send(1, 0)} then for 2 repetitions { all tasks synchronize then ${send(0, 1)} }. ${send(2, 3)}`,
    );
    await canvas.keys("Alt+ArrowDown Alt+ArrowDown");
    const loop = "for 2 repetitions { all tasks synchronize }";
    await canvas.expect(`${send(1, 0)} then ${loop}. ${send(0, 1)} then ${send(2, 3)}`);
    await canvas.keys(", ArrowDown ArrowDown .");
    await canvas.expect(`${send(1, 0)} then ${loop} then ${send(0, 1)}. ${send(2, 3)}`);
  });

  await t.test("no comment goes but with a deleted step", async () => {
    await canvas.load(`# 1
If num_tasks > # 2
  1 then { # 3
  # 4
  task 0 resets its counters then # 5
  task 0 sends a # 6
    1 kilobyte message to task 1 then # 7
  ${send(1, 2)} then # 8
  task 0 logs 1 as "one" # 9
  # 10
} otherwise {
  all tasks synchronize # 11
  # 12
} # 13
# 14
.
# 15`);
    const all = await comments();
    assert.equal(all.length, 15);
    const expectAll = async (gone, but) => {
      await eventually(async () => assert.doesNotMatch(await canvas.text(), gone));
      assert.deepEqual((await comments()).sort(), all.filter((comment) => !but?.includes(comment)).sort());
    };
    await canvas.select("0.0");
    await canvas.keys("u");
    await expectAll(/otherwise/);
    await canvas.select("0.0");
    await canvas.keys("u");
    await expectAll(/resets/);
    await canvas.keys("e");
    await page.getByRole("button", { name: /^Ring/ }).click();
    await expectAll(/task 2/);
    await canvas.settled();
    await canvas.keys("Control+a Delete");
    await canvas.expect("# 12 # 13 # 14 # 15");
  });

  await t.test("the clipboard holds program text, with parameters and comments", async () => {
    const size = 'size is "Bytes" and comes from "--size" or "-r" with default 8.';
    const sized = "task 0 sends a size byte message to task 1";
    await canvas.load(
      `${size}\n${reps(5)}\nall tasks synchronize then\n# mine\n${sized}`.replace(
        '"-r" with default 5',
        '"-x" with default 5',
      ),
    );
    await canvas.select("0.1");
    await canvas.keys("Control+x");
    await eventually(async () => assert.doesNotMatch(await canvas.text(), /mine/));
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^size is .*\s+# mine\nTask 0 sends a size byte/,
    );

    await canvas.load(`${reps(5)}\nFor reps repetitions { all tasks synchronize }`);
    await canvas.select("0.0.0.0");
    await canvas.keys("Control+v");
    await canvas.expect(`${reps(5)} ${size.replace("-r", "-s")}
      for reps repetitions { all tasks synchronize then # mine ${sized} }`);

    await canvas.load(PING_PONG);
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      `# top\n\n${send(2, 3)}.\n${send(3, 2)}.\n# end\n`,
    );
    await canvas.select("0.0");
    await canvas.choose("Edit", "Paste");
    const pasted = `${send(0, 1)} then # top ${send(2, 3)}. ${send(3, 2)} then # end ${send(1, 0)}`;
    await canvas.expect(pasted);

    await page.evaluate(() => navigator.clipboard.writeText("not a program"));
    await canvas.keys("Control+v");
    await page.getByText("does not hold whole statements").waitFor();
    await canvas.expect(pasted);
  });
});
