// Real Chromium on a page that `yarnscope publish` wrote. scripts/test-browser sets the variables.
//
// The player describes each picture that it draws, and a step waits for the one that it expects.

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
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** Six beats in two chapters, the first a card. */
export const STORY = path.join(project, "tests/program/window/story.ron");

export function yarnscope(...words) {
  const env = { ...process.env, LC_ALL: "C.UTF-8", LANGUAGE: "" };
  return execFileSync(process.env.YARNSCOPE, words, { cwd: scratch, env, encoding: "utf8", maxBuffer: 1 << 28 });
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

export async function open(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return new Player(page).started();
}

export const says = (state, text) => state.labels.join("").includes(text);

/** The frontmost control that reads `text` or, failing that, contains it. */
export const control = (state, text) =>
  state.texts.findLast((it) => it.text === text) ?? state.texts.findLast((it) => it.text.includes(text));

export class Player {
  /** `frame` is the page itself, or a frame at its top left corner. */
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  async started() {
    await this.until("the first picture", () => true);
    await this.frame.locator("#loading").waitFor({ state: "hidden" });
    return this;
  }

  async state() {
    return JSON.parse(await this.frame.evaluate(() => globalThis.drawn ?? "null"));
  }

  async until(what, holds) {
    for (const start = Date.now(); ; await sleep(50)) {
      const state = await this.state();
      if (state && (await holds(state))) return state;
      const failure = await this.frame.evaluate(() => document.getElementById("failure")?.textContent);
      if (failure || Date.now() - start > PATIENCE_MS) {
        assert.fail(`gave up waiting for ${what}: ${failure}\n${JSON.stringify(state)}`);
      }
    }
  }

  heldOn(beat) {
    return this.until(`beat ${beat} to hold`, (state) => state.beat === beat && !state.is_playing);
  }

  /** Waits for a whole second in which nothing is drawn. */
  asleep() {
    return this.until("a second without an update", async ({ updates }) => {
      await sleep(1000);
      return (await this.state()).updates === updates;
    });
  }

  async key(key) {
    const count = (await this.state()).keys_pressed + key.split("+").length;
    await this.page.keyboard.press(key);
    return this.until(key, (state) => state.keys_pressed >= count);
  }

  /** The rectangle, in the page's pixels, of a control that has stopped moving. */
  async find(text) {
    let last;
    const state = await this.until(text, async (state) => {
      const [before, now] = [last, JSON.stringify(control(state, text))];
      last = now;
      return now && before === now;
    });
    const density = await this.frame.evaluate(() => devicePixelRatio);
    return control(state, text).rect.map((px) => px / density);
  }

  async clickAt(x, y) {
    const { updates, button_changes: changes } = await this.state();
    await this.page.mouse.move(x - 1, y);
    await this.page.mouse.move(x, y);
    await this.until("the pointer", (state) => state.updates > updates);
    for (const [index, how] of ["down", "up"].entries()) {
      await this.page.mouse[how]();
      await this.until(how, (state) => state.button_changes > changes + index);
    }
  }

  async click(text) {
    const [left, top, width, height] = await this.find(text);
    await this.clickAt(left + width / 2, top + height / 2);
  }

  async tap(text) {
    const [left, top, width, height] = await this.find(text);
    await this.page.touchscreen.tap(left + width / 2, top + height / 2);
  }

  /** Clicks a setting's slider, well to the right of its start. */
  async slide(setting) {
    const [left, top, , height] = await this.find(setting);
    await this.clickAt(left + 150, top + height / 2 + 20);
    return this.until("the what-if", (state) => state.is_fork);
  }

  /** `files` maps names to their text. */
  drop(files) {
    return this.frame.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector("canvas").dispatchEvent(event);
    }, files);
  }

  async copyLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.click("Copy link");
    await this.until("the link", (state) => control(state, "The link is copied"));
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
