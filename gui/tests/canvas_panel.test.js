// Each field of the side panel.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openCanvas } from "./canvas_driver.js";
import { launchBrowser } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const SEND = "task 0 sends a message to task 1";
const LOG = 'task 0 logs 1 as "one"';

/** A program, what is set in the form of its first step, section by section, and what it should then be. */
const CASES = [
  [
    SEND,
    {
      Message: { Size: "2*8", "Size unit": "word", Count: "3", Timing: "asynchronous" },
      "Sending end": {
        Data: "with data touching",
        Alignment: "aligned",
        Memory: "unique",
        Buffer: "2",
        Offset: "64",
        Tag: "5",
        Name: 'a "b"',
      },
    },
    `task 0 asynchronously sends 3 unique 2*8 word page aligned messages with data touching using tag 5
     named "a \\"b\\"" from 64 bytes into buffer 2 to task 1`,
  ],
  [
    SEND,
    {
      "Receiving end": {
        Timing: "asynchronous",
        Data: "with data touching",
        Alignment: "misaligned",
        Boundary: "3",
        Memory: "unique",
        Buffer: "4",
        Tag: "6",
        Name: "in",
      },
    },
    `${SEND} who receives it asynchronously as a unique 3 byte misaligned message with data touching using tag 6
     named "in" into buffer 4`,
  ],
  [`${SEND} who receives it asynchronously`, { "Receiving end": { Timing: "as sent" } }, SEND],
  [
    SEND,
    {
      "Receiving end": { "Unsuspecting: posts no receive": true },
      Tasks: { From: "tasks such that…", "From variable": "s", "From condition": "s > 1", "To task": "s - 1" },
      Comments: { "Comment above": "two\nlines", Remark: "beside" },
    },
    "# two # lines tasks s such that s > 1 send a message to unsuspecting task s-1 # beside",
  ],
  [
    "task 0 multicasts a message to task 1",
    {
      Tasks: {
        From: "all tasks",
        "From variable": "t",
        To: "a list of tasks",
        "To list": "{1, 2}",
        "Grouped by": "t/2",
      },
    },
    "all tasks t grouped by t/2 multicast a message to tasks {1, 2}",
  ],
  [
    "all tasks reduce an integer to task 0",
    {
      Values: { Count: "4", Type: "floats", Operator: "maximum", Timing: "asynchronous" },
      Options: { Data: "with verification" },
      Tasks: { To: "all who take part" },
    },
    "all tasks asynchronously reduce 4 floats using the maximum with verification",
  ],
  [
    "all tasks synchronize",
    { Settings: { Timing: "asynchronous", Name: "b" }, Tasks: { Who: "a named group", "Who group": "g" } },
    'tasks group g asynchronously synchronize named "b"',
  ],
  ["all tasks await completion", { Settings: { Name: "b" } }, 'all tasks await completion of "b"'],
  [
    "all tasks sleep for 1 second",
    { Settings: { Duration: "2.5", "Duration unit": "minutes" } },
    "all tasks sleep for 2.5 minutes",
  ],
  [
    "all tasks touch a 1 kilobyte memory region",
    { Settings: { Region: "4", Items: "8", Times: "2", Stride: "16" } },
    "all tasks touch 8 words of a 4 kilobyte memory region 2 times with stride 16 words",
  ],
  [
    "all tasks touch a 1 kilobyte memory region",
    { Settings: { "Random stride": true } },
    "all tasks touch a 1 kilobyte memory region with random stride",
  ],
  [
    `${LOG} and 2 as "two" and 3 as "three"`,
    {
      "Column 1": { Heading: "T", Value: "total_msgs", Aggregate: "mean", Across: "sum" },
      "Column 3": { Remove: true },
      "Column 2": { "Move up": true },
    },
    'task 0 logs 2 as "two" and the mean of total_msgs as "T" with the sum across tasks',
  ],
  [
    `for 2 repetitions { ${LOG} }`,
    {
      Settings: {
        Repetitions: "9",
        "Warm-ups": "3",
        "Synchronize after the warm-up": true,
        "Stop once a column is known": true,
        "To percent": "2",
      },
    },
    `for at most 9 repetitions plus 3 warmup repetitions and a synchronization or until "one" is known to 2 percent { ${LOG} }`,
  ],
  [
    `for 2 seconds { ${SEND} }`,
    { Settings: { Duration: "3", "Warm-up": "5" } },
    `for 3 seconds plus 5 warmup milliseconds { ${SEND} }`,
  ],
  [
    `for each i in {1} { ${SEND} }`,
    { Settings: { Variable: "k", Values: "{2, 4}" } },
    `for each k in {2, 4} { ${SEND} }`,
  ],
  [`let i be 1 while { ${SEND} }`, { Settings: { Bindings: "k be 2" } }, `let k be 2 while { ${SEND} }`],
  [
    `if 1 = 1 then { ${SEND} }`,
    { Settings: { Condition: "2 > 1", "Has an “otherwise”": true } },
    `if 2 > 1 then { ${SEND} } otherwise {}`,
  ],
  ['task 0 outputs "a"', { Text: { Statement: `${SEND} then task 1 outputs "b"` } }, `${SEND} then task 1 outputs "b"`],
];

test("the side panel", async (t) => {
  const canvas = await openCanvas(t, browser);
  const fill = async (sections) => {
    for (const [section, fields] of Object.entries(sections)) {
      for (const [name, value] of Object.entries(fields)) await canvas.set(section, name, value);
    }
  };

  for (const [before, sections, expected] of CASES) {
    await t.test(`makes: ${expected.split("\n")[0]}`, async () => {
      await canvas.load(before);
      await canvas.select("0.0");
      await fill(sections);
      await canvas.expect(expected);
    });
  }

  await t.test("edits several steps at once", async () => {
    await canvas.load("task 0 sends a 2 byte message to task 1 then task 1 sends a 4 word message to task 0");
    await canvas.select("0.0", "0.1");
    assert.equal(await canvas.field("Message", "Size").getAttribute("placeholder"), "several");
    await canvas.set("Message", "Size", "9");
    await canvas.expect("task 0 sends a 9 byte message to task 1 then task 1 sends a 9 word message to task 0");
  });

  await t.test("keeps a refused value and the focus, with the reason", async () => {
    await canvas.load(SEND);
    await canvas.select("0.0");
    const count = canvas.field("Message", "Count");
    await canvas.set("Message", "Count", "2 +");
    await canvas.panel.getByRole("alert").filter({ hasText: "2 +" }).waitFor();
    await canvas.set("Message", "Size", "4");
    await canvas.expect("task 0 sends a 4 byte message to task 1");
    assert.equal(await canvas.page.evaluate(() => document.activeElement.ariaLabel), "Size");
    assert.deepEqual([await count.inputValue(), await count.getAttribute("aria-invalid")], ["2 +", "true"]);
    await count.press("Escape");
    assert.deepEqual([await count.inputValue(), await count.getAttribute("aria-invalid")], ["", "false"]);
  });

  await t.test("applies what was typed to its own step when another is clicked", async () => {
    await canvas.load(`${SEND} then ${SEND}`);
    await canvas.select("0.0");
    await canvas.field("Message", "Count").fill("2");
    await canvas.select("0.1");
    await canvas.expect(`task 0 sends 2 messages to task 1 then ${SEND}`);
    assert.equal(await canvas.field("Message", "Count").inputValue(), "");
  });

  await t.test("adds, edits and removes parameters", async () => {
    await canvas.load(SEND);
    await canvas.set("Parameters", "Add a parameter");
    await canvas.set("Parameters", "Add a parameter");
    await fill({
      "Parameter 2": { Name: "size", Default: "4K", Description: "Bytes", Option: "--bytes", "Short option": "-b" },
      "Parameter 1": { Remove: true },
      Comments: { "Comment at the top": "title" },
    });
    await canvas.expect(`# title size is "Bytes" and comes from "--bytes" or "-b" with default 4K. ${SEND}`);
  });
});
