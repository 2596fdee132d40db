// The site that scripts/web builds.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { Player, STORY, control, launch, open, project, scratch, serve, visitor, yarnscope } from "./support.mjs";

yarnscope("publish", "-o", "site/");
const { origin, requests } = await serve();
const site = `${origin}/site/`;
const browser = await launch();
after(() => browser.close());

const read = (name) => fs.readFileSync(path.resolve(project, name), "utf8");

test("a poster shows at once; then a story plays beside the others, with no Chinese fonts until asked", async (t) => {
  const page = await (await visitor(t, browser)).newPage();
  const held = new Promise((resolve) => page.route("**/*player.wasm.gz", resolve));
  await page.goto(site);
  assert.equal(await page.locator("#loading img").evaluate((poster) => poster.naturalWidth), 960);
  assert.ok(await page.locator("progress").isVisible());
  await (await held).continue();
  const player = await new Player(page).started();
  await player.until("containers", (state) => state.targets.some((it) => it.text.startsWith("Container")));
  await player.key("Space");
  await player.click("Sandbox");
  await player.until("the sandbox", (state) => state.scene === "sandbox" && control(state, "Try:"));
  assert.ok(!requests.some((url) => url.includes("chinese")));
  await player.key("KeyL");
  await player.find("试一试");
  assert.ok(requests.some((url) => url.includes("chinese")));
  assert.match(await page.locator("footer").innerText(), /不会离开/);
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

test("a bad link is refused in words, and its text stays text", async (t) => {
  const context = await visitor(t, browser);
  const page = await context.newPage();
  await page.goto(`${site}#story=${encodeURIComponent("<img id=mine src=x>")}`);
  await page.getByText("there is no file or bundled scene `<img id=mine src=x>`").waitFor();
  assert.equal(await page.locator("#mine").count(), 0);
  await page.close();
  const player = await open(context, `${site}#story=overshoot&what-if=AAAA`);
  await player.until("the error", (state) => control(state, "the link's what-if") && !state.is_fork);
});

test("a dropped configuration opens and is explained, as is a pasted diagnostic; nothing is sent", async (t) => {
  const context = await visitor(t, browser, { permissions: ["clipboard-read", "clipboard-write"] });
  const player = await open(context, `${site}#story=overshoot&beat=1`);
  const asked = requests.length;
  const configuration = path.join(project, "tests/operators/capacity-scheduler.xml");
  await player.drop({ "capacity-scheduler.xml": read(configuration) });
  await player.find("How large is the cluster?");
  await player.key("Enter");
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
  assert.equal(new URL(player.page.url()).hash, "#lang=en");
});

test("a cluster's replies, dropped together, open as the cluster", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&beat=1`);
  const names = ["apps.json", "nodes.json", "scheduler.json", "conf.xml"];
  await player.drop(Object.fromEntries(names.map((name) => [name, read(`tests/explain/emr/${name}`)])));
  await player.until("the snapshot", (state) => state.scene.endsWith("snapshot"));
  await player.key("End");
  await player.key("KeyE");
  await player.until("the verdict", (state) => state.texts.some((it) => it.text.includes("queue_am_limit")));
});

test("a dropped scene goes into a link only when that is asked for", async (t) => {
  const author = await open(await visitor(t, browser), `${site}#story=overshoot&beat=1`);
  await author.drop({ "mine.ron": read(STORY) });
  await author.until("the scene", (state) => state.scene.endsWith("mine.ron"));
  const seen = await author.key("End");
  await author.asleep();
  assert.doesNotMatch(author.page.url(), /scene=|mine/);
  const link = await author.copyLink();
  await author.page.close();
  const reader = await open(await visitor(t, browser), link);
  assert.deepEqual((await reader.heldOn(6)).labels, seen.labels);
});

test("a long simulation leaves the page answering, and can be cancelled", async (t) => {
  const player = await open(await visitor(t, browser), `${site}#story=overshoot&beat=1`);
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
  const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
  const system = { locale: "zh-CN", colorScheme: "light", reducedMotion: "reduce" };
  const player = await open(await visitor(t, browser, { ...phone, ...system }), `${site}#story=overshoot`);
  const state = await player.asleep();
  assert.equal(state.is_playing, false);
  assert.equal(await player.page.locator("canvas").evaluate((canvas) => canvas.width), 780);
  const [, , width, height] = state.stage.rect;
  assert.ok(height > width && width > 600, `${state.stage.rect}`);
  assert.match(await player.page.locator("#caption").textContent(), /\p{Script=Han}/u);
  await player.tap("实验室");
  await player.find("user-limit-factor");
  for (const { text, rect } of (await player.asleep()).texts) {
    assert.ok(rect[0] >= 0 && rect[0] + rect[2] <= 780, `${text} sticks out`);
  }
  await player.tap("菜单");
  await player.find("深色");
});

test("a frame offers only its chosen sliders, and draws nothing while out of sight", async (t) => {
  const frame = `<iframe src="site/#story=overshoot&view=embed&sliders=user-limit-factor,nodes"
    style="border: 0" width="720" height="640"></iframe>`;
  fs.writeFileSync(path.join(scratch, "blog.html"), `<body style="margin: 0; height: 4000px">${frame}`);
  const page = await (await visitor(t, browser)).newPage();
  await page.goto(`${origin}/blog.html`);
  const player = await new Player(page, page.frames()[1]).started();
  const state = await player.slide("user-limit-factor");
  assert.ok(control(state, "nodes") && !control(state, "maximum-capacity") && !control(state, "Present"));
  await player.key("Home");
  await player.key("ArrowDown");
  await player.key("ArrowDown");
  await player.key("Space");
  await page.evaluate(() => scrollTo(0, 3000));
  const away = await player.asleep();
  assert.equal(away.is_playing, true);
  await page.evaluate(() => scrollTo(0, 0));
  await player.until("it to play on", (state) => state.at_s > away.at_s);
});

test("the picture is that of `still`, and the traces are the desktop's", async (t) => {
  const context = await visitor(t, browser, { viewport: { width: 960, height: 540 } });
  const player = await open(context, `${site}#story=overshoot&view=present&at=9`);
  await player.asleep();
  yarnscope("still", "overshoot", "--at", "9", "--size", "960x540", "--lang", "en", "-o", "still.png");
  const pictures = [await player.page.screenshot(), fs.readFileSync(path.join(scratch, "still.png"))];
  const [ours, still] = pictures.map((png) => PNG.sync.read(png).data);
  const unlike = ours.filter((value, index) => Math.abs(value - still[index]) > 3).length;
  assert.ok(ours.length === still.length && unlike < ours.length / 2000, `${unlike} values differ`);

  const recordings = path.join(project, "tests/recordings");
  const scenes = fs.readdirSync(recordings, { recursive: true }).filter((name) => name.endsWith(".ron"));
  assert.ok(scenes.length >= 200);
  for (const scene of scenes.map((name) => path.join(recordings, name))) {
    const text = read(scene);
    const named = /config: "([^"]+)"/.exec(text)?.[1];
    const lines = await player.page.evaluate(
      ([text, named, content]) => {
        if (named) wasm_bindgen.keepFile(named, new TextEncoder().encode(content));
        return wasm_bindgen.trace(text);
      },
      [text, named, named && read(path.join(path.dirname(scene), named))],
    );
    assert.equal(lines, yarnscope("trace", scene), scene);
  }
});

test("a browser without WebGL2 is told so", async (t) => {
  const plain = await launch({ args: ["--disable-webgl2"] });
  const page = await (await visitor(t, plain)).newPage();
  t.after(() => plain.close());
  await page.goto(site);
  assert.match(await page.getByRole("alert").textContent(), /needs WebGL2/);
});
