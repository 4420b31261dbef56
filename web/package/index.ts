import { Lanedoku } from "./lanedoku.js";

export { LanedokuError } from "./error.js";
export { Lanedoku, PuzzleFile } from "./lanedoku.js";
export type * from "./types.js";

/** Starts the library, from the WebAssembly file beside this one. */
export async function load(): Promise<Lanedoku> {
  const url = new URL("./lanedoku.wasm", import.meta.url);
  // Node cannot fetch a file, and a bundler for the browser must not go looking for Node's module.
  const files = "node:fs/promises";
  const bytes =
    url.protocol === "file:"
      ? await ((await import(/* @vite-ignore */ /* webpackIgnore: true */ files)) as Files).readFile(url)
      : await (await fetch(url)).arrayBuffer();
  return new Lanedoku(await WebAssembly.compile(bytes));
}

interface Files {
  readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
}
