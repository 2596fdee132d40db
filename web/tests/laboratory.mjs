// Drives the laboratory, which describes each picture that it draws. A step waits for the one that it expects.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { PATIENCE_MS } from "./support.mjs";

export async function open(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return new Laboratory(page).started();
}

/** The frontmost control that reads `text` or, failing that, contains it. */
export const control = (state, text) =>
  state.texts.findLast((it) => it.text === text) ?? state.texts.findLast((it) => it.text.includes(text));

export class Laboratory {
  constructor(page) {
    this.page = page;
  }

  async started() {
    await this.until("the first picture", () => true);
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    return this;
  }

  async state() {
    return JSON.parse(await this.page.evaluate(() => globalThis.drawn ?? "null"));
  }

  async until(what, holds) {
    for (const start = Date.now(); ; await sleep(50)) {
      const state = await this.state();
      if (state && (await holds(state))) return state;
      const failure = await this.page.evaluate(() => document.getElementById("failure")?.textContent);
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
    const density = await this.page.evaluate(() => devicePixelRatio);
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
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.getElementById("lab-canvas").dispatchEvent(event);
    }, files);
  }

  async copyLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.click("Copy link");
    await this.until("the link", (state) => control(state, "The link is copied"));
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
