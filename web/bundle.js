// Puts the page, its worker and the WebAssembly module into dist/lanedoku.html.

import { compress, init } from "@bokuweb/zstd-wasm";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {(entry: string) => Promise<{ script: string, style: string, inputs: string[] }>} */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: { ".svg": "dataurl" },
    legalComments: "none",
  });
  const [script, style] = [".js", ".css"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "");
  return { script, style, inputs: Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)) };
}

/** @type {() => string[]} */
function crateFolders() {
  const command = ["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
  const metadata = execFileSync("cargo", command, { cwd: "binding", encoding: "utf8", maxBuffer: Infinity });
  /** @type {{ source: string | null, manifest_path: string }[]} */
  const crates = JSON.parse(metadata).packages;
  return crates.filter(({ source }) => source).map((crate) => dirname(crate.manifest_path));
}

/** The licences in these folders, each text once, under the names of all that share it.
 * @type {(folders: string[]) => string} */
function notices(folders) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const folder of new Set(folders)) {
    const files = readdirSync(folder).filter((name) => /^(licen[sc]e|copying)/i.test(name));
    // Where there is a choice of licence, we take MIT.
    const isChoice = files.some((name) => /apache/i.test(name)) && files.some((name) => /mit/i.test(name));
    for (const file of files.filter((name) => !isChoice || !/apache/i.test(name))) {
      const text = readFileSync(join(folder, file), "utf8").trim();
      holders.set(text, [...(holders.get(text) ?? []), folder === ".." ? "lanedoku" : folder.replace(/.*[/\\]/, "")]);
    }
  }
  return [...holders].map(([text, names]) => `== ${names.join(", ")}\n\n${text}\n`).join("\n");
}

const [page, worker] = await Promise.all([bundle("page/main.tsx"), bundle("page/worker.ts")]);
const crates = ["..", ...crateFolders()];
const packages = page.inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
await init();
// A browser could unpack gzip by itself, but the page would be a fifth larger.
const wasm = Buffer.from(compress(readFileSync("dist/package/lanedoku.wasm"), 19)).toString("base64");
const hash = createHash("sha256").update(page.script).digest("base64");

/** @type {Record<string, string>} */
const parts = {
  // The browser itself then sees to it that nothing leaves the machine.
  policy: `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:`,
  icon: `data:image/svg+xml;base64,${readFileSync("page/logo.svg", "base64")}`,
  style: `<style>${page.style}</style>`,
  scripts: [
    `<script type="text/plain" id="wasm">${wasm}</script>`,
    `<script type="text/plain" id="worker">${worker.script}</script>`,
    `<script>${page.script}</script>`,
    `<script type="text/plain" id="licences">\n${notices([...crates, ...packages])}</script>`,
  ].join("\n"),
};
const html = readFileSync("page/index.html", "utf8").replace(/\{(\w+)\}/g, (_, name) => parts[name]);
writeFileSync("dist/lanedoku.html", html);
writeFileSync("dist/package/LICENCES.txt", notices(crates));
console.log(`web/dist/lanedoku.html: ${html.length} bytes, and ${gzipSync(html).length} gzipped`);
