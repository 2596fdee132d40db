// The laboratory, in the site that scripts/web builds.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { control, open } from "./laboratory.mjs";
import { PHONE, STORY, heldOn, launch, project, scratch, serve, swipe, visitor, yarnscope } from "./support.mjs";

yarnscope("publish", "-o", "site/");
const { origin, requests } = await serve();
const site = `${origin}/site/`;
const browser = await launch();
after(() => browser.close());

const read = (name) => fs.readFileSync(path.resolve(project, name), "utf8");

test("it fetches no Chinese fonts until asked, and Back returns to the last story", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&beat=1`);
  await player.click("A 10% queue");
  await player.click("Sandbox");
  await player.until("the sandbox", (state) => state.scene === "sandbox" && control(state, "Try:"));
  assert.ok(!requests.some((url) => url.includes("chinese")));
  await player.key("KeyL");
  await player.find("试一试");
  assert.ok(requests.some((url) => url.includes("chinese")));
  assert.match(await player.page.locator("footer").innerText(), /不会离开/);
  await Promise.all([player.page.waitForEvent("load"), player.page.evaluate(() => history.back())]);
  await player.until("the last story", (state) => state.scene === "overshoot");
});

test("a what-if is shared through its link, and saved as a download", async (t) => {
  const author = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&theme=light`);
  await author.key("End");
  await author.slide("user-limit-factor");
  await author.key("KeyC");
  const seen = await author.asleep();
  assert.match(author.page.url(), /story=overshoot&beat=\d+.*what-if=/);
  const link = await author.copyLink();
  assert.ok(link.length < 300, link);

  const downloading = author.page.waitForEvent("download");
  await author.key("Control+KeyS");
  await (await downloading).saveAs(path.join(scratch, "saved.ron"));
  assert.notEqual(yarnscope("trace", "saved.ron"), yarnscope("trace", "overshoot"));
  await author.page.close();

  const reader = await open(await visitor(t, browser, { locale: "zh-CN" }), link);
  const shown = await reader.asleep();
  assert.deepEqual([shown.is_fork, shown.beat, shown.labels], [true, seen.beat, seen.labels]);
  assert.ok(control(shown, "Dark"));
});

test("a bad link is refused in words, and a link keeps what was selected", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&what-if=AAAA`);
  await player.until("the error", (state) => control(state, "the link's what-if") && !state.is_fork);
  await player.key("Escape");
  const [left, top, width, height] = (await player.key("End")).targets.find((it) => it.text === "Container(ContainerId(1))").rect;
  await player.clickAt(left + width / 2, top + height / 2);
  const link = await player.copyLink();
  await player.page.close();
  await (await open(await visitor(t, browser), link)).find("executor 1");
});

test("a dropped configuration opens and is explained, as is a pasted diagnostic; nothing is sent", async (t) => {
  const context = await visitor(t, browser, { permissions: ["clipboard-read", "clipboard-write"] });
  const player = await open(context, `${site}#story=overshoot&view=lab&beat=1`);
  const asked = requests.length;
  const configuration = path.join(project, "tests/operators/capacity-scheduler.xml");
  await player.drop({ "capacity-scheduler.xml": read(configuration) });
  await player.find("How large is the cluster?");
  await player.page.waitForFunction(() => document.activeElement.id === "lab-field");
  await player.page.keyboard.press("Enter");
  await player.until("the import", (state) => state.scene.endsWith("capacity-scheduler.xml"));
  await player.key("End");
  await player.key("KeyE");
  const explained = (...words) => yarnscope("explain", ...words, "--lang", "en");
  const shows = (text) => (state) => {
    const lines = state.texts.flatMap((it) => it.text.split("\n"));
    return control(state, "Why it waits") && lines.some((line) => line.length > 20 && text.includes(line));
  };
  await player.until("the explanation", shows(explained(configuration, "--nodes", "6x16g")));
  await player.key("Escape");

  const diagnostic = path.join(project, "tests/operators/diagnostic.txt");
  await player.asleep();
  await player.page.evaluate((text) => navigator.clipboard.writeText(text), read(diagnostic));
  await player.key("Control+KeyV");
  await player.until("the diagnosis", shows(explained(diagnostic)));
  assert.deepEqual(requests.slice(asked), []);
  assert.equal(new URL(player.page.url()).hash, "#lang=en&view=lab");
});

test("a cluster's replies, dropped together, open as the cluster", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&beat=1`);
  const names = ["apps.json", "nodes.json", "scheduler.json", "conf.xml"];
  await player.drop(Object.fromEntries(names.map((name) => [name, read(`tests/explain/emr/${name}`)])));
  await player.until("the snapshot", (state) => state.scene.endsWith("snapshot"));
  await player.key("End");
  await player.key("KeyE");
  await player.until("the verdict", (state) => state.texts.some((it) => it.text.includes("queue_am_limit")));
});

test("a dropped scene goes into a link only when that is asked for", async (t) => {
  const author = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&beat=1`);
  await author.drop({ "mine.ron": read(STORY) });
  await author.until("the scene", (state) => state.scene.endsWith("mine.ron"));
  const seen = await author.key("End");
  await author.asleep();
  assert.doesNotMatch(author.page.url(), /scene=|mine/);
    await author.page.keyboard.press("F5");
  assert.equal((await heldOn(author.page, 6)).words.at(-1), "Sixth");
  assert.doesNotMatch(author.page.url(), /scene=|mine/);
  await author.page.keyboard.press("KeyP");
  const link = await author.copyLink();
  await author.page.close();

  const reader = await open(await visitor(t, browser), link);
  assert.deepEqual((await reader.heldOn(6)).labels, seen.labels);
});

test("a long simulation leaves the page answering, and can be cancelled", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&view=lab&beat=1`);
  const run = `Run(cluster: (nodes: [(count: 500, memory_mb: 16384)]), queues: [(name: "default", capacity: 100)],
    steps: [Submit(app: "a", user: "u", queue: "default", am: (memory_mb: 1024),
      tasks: [(count: 50000, memory_mb: 1024, run_ms: 5000)]), Wait(ms: 600000)]),`;
  await player.drop({ "long.ron": `Scene(version: 1, runs: [${run.repeat(500)}])` });
  await player.find("Simulating long.ron");
  await player.click("Cancel");
  const state = await player.asleep();
  assert.deepEqual([state.scene, control(state, "Simulating")], ["overshoot", undefined]);
});

test("a phone gets sharp text, the system's look, and controls for a finger", async (t) => {
  const phone = { ...PHONE, viewport: { width: 390, height: 780 } };
  const system = { locale: "zh-CN", colorScheme: "light", reducedMotion: "reduce" };
  const player = await open(await visitor(t, browser, { ...phone, ...system }), `${site}#story=overshoot&view=lab&lang=zh-CN`);
  const state = await player.asleep();
  assert.equal(state.is_playing, false);
  assert.equal(await player.page.locator("#lab-canvas").evaluate((canvas) => canvas.width), 780);
  const [, , width, height] = state.stage.rect;
  assert.ok(Math.max(width, height) > 550, `${state.stage.rect}`);
  assert.match(await player.page.locator("#lab-caption").textContent(), /\p{Script=Han}/u);
  const [left, top, , line] = await player.find("user-limit-factor");
  await swipe(player.page, [left + 200, top + line + 12], [4, -40]);
  assert.equal((await player.asleep()).is_fork, false);
  for (const { text, rect } of (await player.asleep()).texts) {
    assert.ok(rect[0] >= 0 && rect[0] + rect[2] <= 780, `${text} sticks out`);
  }
  await player.tap("菜单");
  await player.find("深色");
});

test("an input method types into a field", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=sandbox&view=lab&lang=en&beat=1`);
  await player.click("Queues");
  await player.click("Search 2 queues");
  await player.page.waitForFunction(() => document.activeElement.id === "lab-field");
  const method = await player.page.context().newCDPSession(player.page);
  await method.send("Input.imeSetComposition", { text: "dui", selectionStart: 3, selectionEnd: 3 });
  await method.send("Input.insertText", { text: "队列" });
  await player.page.keyboard.type("ab");
  await player.page.keyboard.press("Backspace");
  await player.until("the text", (state) => state.texts.some((it) => it.text === "队列a"));
});

test("a browser without WebGL2 plays a story, and is told that the laboratory needs it", async (t) => {
  const plain = await launch({ args: ["--disable-webgl2"] });
  const page = await (await visitor(t, plain)).newPage();
  t.after(() => plain.close());
  await page.goto(`${site}#story=overshoot&beat=2`);
  await heldOn(page, 2);
  await page.keyboard.press("KeyI");
  assert.match(await page.getByRole("alert").textContent(), /needs WebGL2/);
});
