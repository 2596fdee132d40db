// In each browser, the light player draws what `still` does, and decides as the desktop does.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { engines } from "./browsers.mjs";
import { PATIENCE_MS, project, scratch, yarnscope } from "./support.mjs";

const SQUARE_PX = 16;
/** Of 255. The renderers smooth edges differently, so squares are compared by their means. */
const TOLERANCE = 14;

for (const story of ["capacity", "queues"]) yarnscope("publish", story, "-o", `${story}.html`);
const recordings = path.join(project, "tests/recordings");
const scenes = fs.readdirSync(recordings, { recursive: true }).filter((name) => name.endsWith(".ron")).map((name) => path.join(recordings, name));
const traces = scenes.map((scene) => yarnscope("trace", scene));

/** Opens a single file, and gives its picture on the page's ground. */
async function pictureAt(browser, story, fields) {
  await browser.goto("about:blank");
  await browser.goto(`${pathToFileURL(path.join(scratch, `${story}.html`))}#view=present&${fields}`);
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS / 3; await sleep(50)) {
    const png = await browser.evaluate(() => {
      const canvas = document.querySelector("#stage .picture canvas");
      if (!canvas) return null;
      const pen = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height }).getContext("2d");
      pen.fillStyle = getComputedStyle(document.body).backgroundColor;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.drawImage(canvas, 0, 0);
      return pen.canvas.toDataURL();
    });
    if (png) return PNG.sync.read(Buffer.from(png.split(",")[1], "base64"));
  }
  assert.fail(`no picture: ${await browser.evaluate(() => document.getElementById("notice").textContent)}`);
}

function worstSquare(one, other) {
  const sums = new Map();
  one.data.forEach((value, index) => {
    const [x, y] = [(index >> 2) % one.width, Math.floor((index >> 2) / one.width)];
    const square = (Math.floor(y / SQUARE_PX) * 1000 + Math.floor(x / SQUARE_PX)) * 4 + (index & 3);
    sums.set(square, (sums.get(square) ?? 0) + value - other.data[index]);
  });
  return Math.max(...[...sums.values()].map(Math.abs)) / SQUARE_PX ** 2;
}

for (const [name, start] of Object.entries(engines)) {
  test(`in ${name}, the picture is that of \`still\`, and the traces are the desktop's`, async (t) => {
    const browser = await start();
    t.after(() => browser.close());
    const pictures = [["capacity", 12, "en", "dark"], ["capacity", 3, "zh", "light"], ["capacity", 6, "zh", "dark"], ["queues", 2, "en", "light"]];
    for (const [story, beat, lang, theme] of pictures) {
      const ours = await pictureAt(browser, story, `beat=${beat}&lang=${lang}&theme=${theme}`);
      yarnscope("still", story, "--beat", `${beat}`, "--size", `${ours.width}x${ours.height}`, "--lang", lang, "--theme", theme, "-o", "still.png");
      const worst = worstSquare(ours, PNG.sync.read(fs.readFileSync(path.join(scratch, "still.png"))));
      assert.ok(worst < TOLERANCE, `${story}, beat ${beat}: a square differs by ${worst}`);
    }

    await browser.evaluate(() => {
      globalThis.yarnscopeWatch = (_, trace) => (globalThis.trace = trace);
      dispatchEvent(new KeyboardEvent("keydown", { code: "Home" }));
    });
    assert.ok(scenes.length >= 200);
    for (const [index, scene] of scenes.entries()) {
      assert.equal(await browser.evaluate((text) => globalThis.trace(text), fs.readFileSync(scene, "utf8")), traces[index], scene);
    }
  });
}
