// Works the canvas as a user does, with the mouse and the keyboard, and runs what it saved.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { eventually, openStudio, parlance } from "./harness.js";

const MPI_ON_THIS_HOST = {
  OMPI_MCA_pml: "ob1",
  OMPI_MCA_btl: "self,vader",
  OMPI_MCA_oob_tcp_if_include: "lo",
  UCX_TLS: "self,sm",
  HYDRA_IFACE: "lo",
};

/** Layout, letter case and the last period are the writer's affair. */
export const plain = (text) => text.replace(/\s+/g, " ").trim().replace(/\.$/, "").toLowerCase();

export async function openCanvas(test, browser, { tasks = 4, ...options } = {}) {
  const studio = await openStudio(test, browser, { permissions: ["clipboard-read", "clipboard-write"], ...options });
  const { page, settled } = studio;
  const sheet = page.getByRole("application", { name: "Drawing" });
  const panel = page.locator(".inspector");
  const centreOf = (locator) =>
    eventually(async () => {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    });
  await studio.setTasks(tasks);
  await settled();

  const canvas = {
    ...studio,
    sheet,
    panel,
    centreOf,
    /** Paths and places are a sentence, then an index and a body for each frame, then an index: "0.2.0.1". */
    step: (path) => sheet.locator(`[data-path="${path}"]`),
    /** Where a task is in the row at a place, whether or not the row shows its circles. */
    async task(place, task) {
      await settled();
      const { x } = await centreOf(sheet.locator(`.tasks [data-task="${task}"]`).last());
      const { y } = await centreOf(sheet.locator(`.row[data-place="${place}"]`).last());
      return { x, y };
    },
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 2 });
      await page.mouse.up();
      await settled();
    },
    async draw(place, from, to) {
      await canvas.drag(await canvas.task(place, from), await canvas.task(place, to));
    },
    async pick(place, ...tasks) {
      for (const [nth, task] of tasks.entries()) {
        const { x, y } = await canvas.task(place, task);
        if (nth === 1) await page.keyboard.down("Shift");
        await page.mouse.click(x, y);
      }
      await page.keyboard.up("Shift");
    },
    async select(...paths) {
      for (const [nth, path] of paths.entries()) {
        await settled();
        const { x, y } = await centreOf(canvas.step(path));
        if (nth === 1) await page.keyboard.down("Shift");
        await page.mouse.click(x, y);
      }
      await page.keyboard.up("Shift");
    },
    async choose(menu, command) {
      await page.getByRole("toolbar", { name: "Drawing tools" }).getByRole("button", { name: menu }).click();
      await page.getByRole("menuitem", { name: command, exact: true }).click();
      await settled();
    },
    /** Keys with blanks between them. */
    async keys(keys) {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    },
    async load(text) {
      await studio.setText(text);
      await eventually(async () => assert.equal(await studio.text(), text));
      await settled();
      await sheet.focus();
      await page.keyboard.press("Escape");
    },
    field: (section, name) => panel.locator(`details[aria-label="${section}"] [aria-label="${name}"]`),
    /** A string is typed or chosen, a boolean ticks a box, and without a value a button is pressed. */
    async set(section, name, value) {
      const field = canvas.field(section, name);
      const [tag, isOpen] = await field.evaluate((element) => [element.tagName, element.closest("details").open]);
      if (!isOpen) await panel.locator(`details[aria-label="${section}"] summary`).click();
      if (typeof value !== "string") await field.click();
      else if (tag === "SELECT") await field.selectOption({ label: value });
      else {
        await field.fill(value);
        await page.keyboard.press(tag === "TEXTAREA" ? "Tab" : "Enter");
      }
      await settled();
    },
    async expect(text) {
      await eventually(async () => assert.equal(plain(await studio.text()), plain(text)));
      await settled();
    },
    /** Runs `parlance` in the studio's folder, and fails if it does. */
    async parlance(...words) {
      const env = { ...process.env, ...MPI_ON_THIS_HOST, PARLANCE_CACHE_DIR: join(studio.folder, "../cache") };
      return (await promisify(execFile)(parlance, words, { cwd: studio.folder, env, timeout: 300_000 })).stdout;
    },
  };
  return canvas;
}
