// Bundles the page: `npm run build -- FOLDER` writes index.html, studio.js and studio.css there.

import { build } from "esbuild";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));

/** The licences of the bundled libraries, as a comment. Libraries with the same text share it. */
async function notices(inputs) {
  const libraries = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const byLicence = new Map();
  for (const library of [...libraries].sort()) {
    const licence = (await readFile(resolve(here, library, "LICENSE"), "utf8")).trim();
    byLicence.set(licence, [...(byLicence.get(licence) ?? []), library.replace(/^.*node_modules\//, "")]);
  }
  const parts = [...byLicence].map(([licence, names]) => `${names.join(", ")}:\n\n${licence}`);
  return `/*! This file includes the following libraries.\n\n${parts.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}

if (process.argv.length !== 3) {
  console.error("usage: npm run build -- FOLDER");
  process.exit(2);
}
// npm runs scripts in the package's folder, but the user means the one they are in.
const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: { studio: "src/main.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  metafile: true,
  write: false,
  logLevel: "warning",
}).catch(() => process.exit(1));

await mkdir(folder, { recursive: true });
for (const { path, text } of outputFiles) {
  const ending = basename(path) === "studio.js" ? await notices(Object.keys(metafile.inputs)) : "";
  await writeFile(path, text + ending);
}
await copyFile(join(here, "src/index.html"), join(folder, "index.html"));
