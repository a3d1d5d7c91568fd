// Takes the README's picture of the studio: `node gui/screenshot.js [FILE]`, after a build.

import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { launchBrowser, openStudio, root } from "./tests/harness.js";

const PROGRAM = `# Pass a block round a ring, then agree on a sum.

size is "Block size" and comes from "--size" or "-s" with default 64K.

For 100 repetitions plus 5 warmup repetitions {
  task 0 resets its counters then
  task 0 multicasts an 8 byte message to all other tasks then
  all tasks t asynchronously send a size byte message
    to task (t+1) mod num_tasks then
  all tasks compute for 20 microseconds then
  all tasks await completion then
  all tasks reduce 4 doubles to task 0 then
  task 0 logs the median of elapsed_usecs as "Step (us)"
}
`;

const path = process.argv[2] ?? join(root, "docs/studio.png");
const browser = await launchBrowser();
const endings = [];
try {
  const options = { files: { "ring.ncptl": PROGRAM }, open: "ring.ncptl", viewport: { width: 1440, height: 880 } };
  const { page, setTasks, settled } = await openStudio({ after: (ending) => endings.push(ending) }, browser, options);
  await setTasks(8);
  for (let step = 0; step < 3; step++) await page.getByRole("separator", { name: "Height" }).press("ArrowUp");
  await settled();
  await page
    .getByRole("application", { name: "Drawing" })
    .getByRole("group", { name: /^Send/ })
    .click({ position: { x: 20, y: 20 } });
  await page.getByRole("heading", { name: "Parlance" }).click();
  await page.screenshot({ path });
} finally {
  for (const ending of endings) await ending();
  await browser.close();
}

const { status } = spawnSync("pngquant", ["--force", "--strip", "--nofs", "--output", path, path], {
  stdio: "inherit",
});
if (status !== 0) console.warn("With pngquant, the picture would be a third of the size.");
