// Real Chromium on a page that `yarnscope publish` wrote. scripts/test-browser sets the variables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PATIENCE_MS = 180_000;
export const project = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "yarnscope-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, maxRetries: 5 }));

/** Six beats in two chapters, the first a card. */
export const STORY = path.join(project, "tests/program/window/story.ron");

export function yarnscope(...words) {
  const env = { ...process.env, LC_ALL: "C.UTF-8", LANGUAGE: "" };
  return execFileSync(process.env.YARNSCOPE, words, { cwd: scratch, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function launch(options = {}) {
  return chromium.launch({ executablePath: process.env.CHROMIUM, timeout: PATIENCE_MS, ...options });
}

/** Serves the scratch folder, and notes what is asked for. */
export async function serve() {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    const file = path.join(scratch, path.normalize(request.url), request.url.endsWith("/") ? "index.html" : "");
    if (file.endsWith(".html")) response.setHeader("Content-Type", "text/html");
    fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A visitor who has seen nothing yet, and who leaves when the test ends. */
export async function visitor(test, browser, options = {}) {
  const usual = { viewport: { width: 1280, height: 740 }, colorScheme: "dark", locale: "en-GB" };
  const context = await browser.newContext({ ...usual, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(() => (globalThis.yarnscopeProbe = (text) => (globalThis.drawn = text)));
  await context.addInitScript(() => (globalThis.yarnscopeWatch = (state) => (globalThis.shown = state)));
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|blob:|data:)/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** Opens a page whose light player tells of each picture, in `shown`. */
export async function watch(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await until(page, () => true);
  return page;
}

/** Waits until `holds` is true of the light player's last picture, and gives that. */
export async function until(page, holds) {
  for (const start = Date.now(); ; await sleep(30)) {
    const [state, notice] = await page.evaluate(() => [globalThis.shown, document.getElementById("notice")?.textContent]);
    if (state && (await holds(state))) return state;
    assert.ok(Date.now() - start < PATIENCE_MS / 3, `gave up waiting for ${holds}: ${notice}\n${JSON.stringify(state)}`);
  }
}

export const heldOn = (page, beat) => until(page, (state) => state.beat === beat - 1 && !state.isPlaying);

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A finger's path, as the browser gets it from a real one. */
export async function swipe(page, [x, y], [across, down]) {
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const touchPoints = [{ x: x + (across * step) / 10, y: y + (down * step) / 10 }];
    await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
    await sleep(40);
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
