// Installs what lint and the browser tests need, unless node_modules is of this very lock file.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const [lock, installed] = ["package-lock.json", "node_modules/.installed-lock.json"];

if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(lock))) {
  const { status, error } = spawnSync("npm", ["ci", "--include=dev", "--ignore-scripts"], { stdio: "inherit" });
  if (error) console.error(`cannot run npm: ${error.message}`);
  if (status !== 0) process.exit(1);
  copyFileSync(lock, installed);
}
