// An author's story as one file, opened from a disk with no network.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./laboratory.mjs";
import { STORY, heldOn, launch, scratch, until, visitor, watch, yarnscope } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const TITLE = "</title><script>alert(1)</script>";
for (const folder of ["talk", "parts"]) fs.mkdirSync(path.join(scratch, folder));
fs.copyFileSync(STORY, path.join(scratch, "parts/six.ron"));
const talk = `Scene(version: 1, title: "${TITLE}", runs: [Include("../parts/six.ron")])`;
fs.writeFileSync(path.join(scratch, "talk/talk.ron"), talk);

function published(name, ...options) {
  yarnscope("publish", path.join(scratch, "talk/talk.ron"), "-o", name, ...options);
  return pathToFileURL(path.join(scratch, name)).href;
}

const file = published("talk.html", "--notes");
const projector = { viewport: { width: 640, height: 360 }, offline: true };

test("a clicker goes through the whole story, whose captions are in the page too", async (t) => {
  assert.ok(!fs.readFileSync(new URL(file), "utf8").includes(scratch));
  const page = await watch(await visitor(t, browser, projector), `${file}#view=present&beat=1`);
  assert.equal(await page.title(), `${TITLE} — yarnscope`);
  for (const [index, caption] of ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"].entries()) {
    await heldOn(page, index + 1);
    assert.match(await page.locator("#stage .labels").textContent(), new RegExp(caption));
    assert.equal(await page.locator("#stage .unseen").textContent(), caption);
    await page.keyboard.press("PageDown");
  }
  await page.keyboard.press("F5");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.keyboard.press("PageUp");
  await page.keyboard.press("KeyL");
  await until(page, (state) => state.words.includes("第五步"));
});

test("the speaker's tab has the notes, and each tab follows the other", async (t) => {
  const stage = await watch(await visitor(t, browser, projector), `${file}#view=present&beat=2`);
  const [speaker] = await Promise.all([stage.waitForEvent("popup"), stage.keyboard.press("KeyS")]);
  await speaker.getByText("Point at the nodes.").waitFor();
  await stage.keyboard.press("End");
  await heldOn(speaker, 6);
  await speaker.getByRole("button", { name: "Back" }).click();
  await heldOn(stage, 5);
  await stage.keyboard.press("KeyB");
  await speaker.locator('[data-blank="The screen is blank"]').waitFor();
});

test("without the laboratory it says so, and with it, it opens the author's story there", async (t) => {
  const context = await visitor(t, browser, { offline: true });
  await (await watch(context, `${file}#view=lab&beat=1`)).getByText("without the laboratory").waitFor();
  await (await open(context, `${published("whole.html", "--lab")}#view=lab&beat=3`)).heldOn(3);
});

test("with a voice it waits to be started, and then speaks each beat at the voice's pace", async (t) => {
  const hum = `sh -c 'cat >text; ffmpeg -v error -f lavfi -i sine=duration=6 -f wav -'`;
  const spoken = published("spoken.html", "--lang", "en", "--speak", hum);
  const context = await visitor(t, browser, projector);
  await context.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    globalThis.heardS = [];
    HTMLMediaElement.prototype.play = function () {
      return play.call(this).then(() => globalThis.heardS.push(this.duration));
    };
  });
  const page = await watch(context, spoken);
  await until(page, (state) => state.playhead.at_s === 0 && !state.isPlaying);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => globalThis.heardS.length >= 2);
  assert.equal(Math.round(await page.evaluate(() => globalThis.heardS[0])), 6);
  await page.keyboard.press("End");
  assert.ok((await heldOn(page, 6)).playhead.at_s > 5 * 6);
});
