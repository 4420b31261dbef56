import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const ADDRESS = new URL("../dist/lanedoku.html", import.meta.url).href;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((it) => [
    join(it, "chromium"),
    join(it, "chromium-browser"),
  ]);
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "this needs Chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}
