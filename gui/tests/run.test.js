import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openStudio } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const MARKUP = "</text><img src=x id=planted>";
const PROGRAM = `last is "The last N" and comes from "--last" or "-l" with default 3.
The backend declares "static int unused;".
Task 0 outputs "${MARKUP} on " and num_tasks.
For each n in {1}, {2}, {last} {
  task 0 logs the n as "N" and the mean of n*n as "${MARKUP}" then task 0 computes aggregates
}
`;

test("a run", async (t) => {
  const { page, setText, setTasks } = await openStudio(t, browser);
  const results = page.getByRole("tabpanel", { name: "Results" });
  const says = (hasText) => page.getByRole("status", { name: "State of the run" }).filter({ hasText }).waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await setTasks(2);
  await page.getByRole("combobox", { name: "Backend" }).selectOption("sockets");

  await t.test("shows why a program cannot be built", async () => {
    await setText("Task 0 computes for nobody seconds.");
    await press("Run");
    await says(/Could not run|failed/);
    assert.match(await results.textContent(), /nobody/);
  });

  await t.test("shows embedded code and asks, and Enter does not agree", async () => {
    await setText(PROGRAM);
    await page.keyboard.press("ControlOrMeta+Enter");
    assert.match(await page.getByRole("dialog").textContent(), /static int unused;/);
    await page.keyboard.press("Enter");
    await says("Not run");
  });

  await t.test("gives outputs, plots and tables, as text", async () => {
    await page.getByRole("tab", { name: "Preview" }).click();
    await page.getByRole("button", { name: /^Options/ }).click();
    await page.getByRole("textbox", { name: /^--last/ }).fill("1234567");
    await press("Run");
    await press("Run it");
    await says("Ran 2 tasks over sockets, with --last 1234567.");
    assert.equal(await results.getByRole("region", { name: "Output" }).locator("pre").textContent(), `${MARKUP} on 2`);
    const cells = await results.getByRole("cell").allTextContents();
    assert.deepEqual(cells.slice(0, 5), ["1", "1", "2", "4", "1234567"]);
    assert.ok((await results.getByRole("img").textContent()).includes(MARKUP));
    assert.equal(await page.locator("#planted").count(), 0);
  });

  await t.test("is marked once something has changed", async () => {
    const mark = results.getByText("changed since this run");
    assert.equal(await mark.isVisible(), false);
    await setTasks(3);
    assert.equal(await mark.isVisible(), true);
    await setTasks(2);
    assert.equal(await mark.isVisible(), false);
  });

  await t.test("of a deadlock is warned of, and can be stopped", async () => {
    await setText("All tasks t send a message to task t xor 1.");
    await press("Run");
    await results.getByText("may not end").waitFor();
    await says(/running 2 tasks over sockets…\d+ s/);
    await press("Stop");
    await says("Stopped.");
  });
});
