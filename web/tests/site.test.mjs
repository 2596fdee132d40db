// The articles and the light player, in the site that scripts/web builds.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";

import { PHONE, heldOn, launch, scratch, serve, swipe, until, visitor, watch, yarnscope } from "./support.mjs";

yarnscope("publish", "-o", "site/");
const { origin, requests } = await serve();
const site = `${origin}/site/`;
const browser = await launch();
after(() => browser.close());

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

async function seriousFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.filter((it) => ["serious", "critical"].includes(it.impact)).map((it) => `${it.id}: ${it.nodes[0].html}`);
}

test("with no script, each figure has one picture, in the reader's theme", async (t) => {
  const page = await (await visitor(t, browser, { javaScriptEnabled: false, colorScheme: "light" })).newPage();
  await page.goto(`${site}capacity.html`);
  const shown = await page.locator("article svg:visible").evaluateAll((all) => all.map((it) => it.getAttribute("class")));
  assert.deepEqual(shown, Array(await page.locator("article figure").count()).fill("first middling light"));
  assert.match(await page.locator('meta[property="og:image"]').getAttribute("content"), /preview\.png$/);
});

test("a bet waits for its answer, the prose follows a knob, and a false claim leaves the page", async (t) => {
  const page = await watch(await visitor(t, browser), `${site}capacity.html`);
  await press(page, "None");
  await page.getByText("that is a fair guess").waitFor();
  await page.getByText("stays ACCEPTED").waitFor();
  await page.locator("b[role=slider]", { hasText: "0.1" }).focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowRight");
  await page.getByText("Both drivers fit").waitFor();
  assert.equal(await page.getByText("stays ACCEPTED").isVisible(), false);
  assert.deepEqual(await seriousFaults(page), []);
  assert.deepEqual(requests.filter((url) => /lab|chinese|font-zh/.test(url)), []);
});

test("a figure plays as it comes into view, and rests out of sight", async (t) => {
  const page = await watch(await visitor(t, browser), `${site}capacity.html`);
  await page.locator("article .picture").nth(2).evaluate((picture) => picture.scrollIntoView({ block: "center" }));
  await until(page, (state) => state.isPlaying);
  await page.evaluate(() => scrollTo(0, 0));
  await sleep(600);
  await page.evaluate(() => (globalThis.shown = null));
  await sleep(800);
  assert.equal(await page.evaluate(() => globalThis.shown), null);
});

test("on a phone, words are large, and a slider moves sideways but not under a scrolling finger", async (t) => {
  const page = await watch(await visitor(t, browser, { ...PHONE, locale: "zh-CN", reducedMotion: "reduce" }), `${site}#story=overshoot&lang=zh-CN`);
  await page.keyboard.press("End");
  assert.match((await until(page, (state) => state.isOver)).words.join(), /\p{Script=Han}/u);
  const sizes = await page.locator("#stage .labels text").evaluateAll((all) => all.map((it) => it.getAttribute("font-size") * it.getScreenCTM().a));
  assert.ok(sizes.length > 5 && Math.min(...sizes) >= 11.99, `${sizes}`);
  assert.ok(parseFloat(await page.locator("#stage .caption").evaluate((it) => getComputedStyle(it).fontSize)) >= 16);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const onRail = async () => {
    await sleep(700);
    await page.locator(".knob .rail").first().scrollIntoViewIfNeeded();
    const { x, y } = await page.locator(".knob .rail").first().boundingBox();
    return [x + 200, y + 17];
  };
  await swipe(page, await onRail(), [5, 120]);
  const place = await onRail();
  assert.equal((await until(page, () => true)).isForked, false);
  await swipe(page, place, [60, 3]);
  assert.match((await until(page, (state) => state.isForked)).outcome, /alice/);
});

test("a tapped request says why it waits, and a link keeps that and a what-if", async (t) => {
  const page = await watch(await visitor(t, browser), `${site}#story=overshoot&beat=1`);
  await page.keyboard.press("End");
  await until(page, (state) => state.isOver);
  await page.locator(".labels text", { hasText: "executor 2" }).first().click({ force: true });
  await page.getByText("Why does executor 2 wait?").waitFor();
  assert.deepEqual(await seriousFaults(page), []);
  await page.getByRole("slider", { name: "user-limit-factor" }).press("End");
  await page.waitForURL(/what-if=/);
  const seen = await until(await watch(await visitor(t, browser), page.url()), (state) => state.isForked);
  assert.ok(seen.why.title.includes("xecutor 2") && seen.outcome.includes("alice gets one more container"), JSON.stringify(seen));
});

test("Back returns to the last story, and the front of the site is in its reader's language", async (t) => {
  const page = await watch(await visitor(t, browser, { locale: "zh-CN" }), site);
  assert.match(page.url(), /index\.zh\.html/);
  await page.getByRole("link", { name: "每个故事" }).click();
  assert.deepEqual(await seriousFaults(page), []);
  for (const story of ["deadlock", "weights"]) {
    await page.locator("#gallery a", { hasText: story }).click();
    await page.waitForURL(new RegExp(`story=${story}&beat`));
    await page.getByRole("link", { name: "更多故事" }).click();
  }
  for (let step = 0; step < 3; step++) await page.goBack();
  await page.getByRole("heading", { name: /driver/ }).waitFor();
});

test("a bad link gets a plain sentence, and its text stays text", async (t) => {
  const page = await (await visitor(t, browser)).newPage();
  const sentences = [
    [`story=${encodeURIComponent("<img id=mine src=x>")}`, "This page has no such story: <img id=mine src=x>"],
    ["story=overshoot&what-if=AAAA", "The link's what-if is damaged"],
    ["story=overshoot&beat=99", "The link's beat is not a number from 1 to"],
    ["scene=AAAA", "The link's scene is damaged"],
    ["story=overshoot&sliders=nothing&view=embed", "nothing"],
  ];
  for (const [fields, sentence] of sentences) {
    await page.goto(`${site}#${fields}`);
    await page.locator("#notice", { hasText: sentence }).waitFor();
  }
  assert.equal(await page.locator("#mine").count(), 0);
});

test("a challenge is judged as its knob turns, is remembered, and its link is marked", async (t) => {
  const context = await visitor(t, browser);
  const page = await watch(context, `${site}#story=challenges`);
  await press(page, "Hint");
  await page.getByText("The yellow line is her limit").waitFor();
  for (let step = 0; step < 3; step++) await page.getByRole("slider", { name: "user-limit-factor" }).press("ArrowRight");
  await page.getByText("Solved in 1 change").waitFor();
  assert.deepEqual(await seriousFaults(page), []);
  await page.waitForURL(/knobs=user-limit-factor:3/);
  assert.match(yarnscope("mark", "challenges", page.url()), /✓ alice holds exactly 6 GB/);
  await until(await watch(context, `${site}#story=challenges`), (state) => state.challenge.index === 1);
});

test("as the scheduler, a wrong call names the gate", async (t) => {
  const page = await watch(await visitor(t, browser), `${site}#story=overshoot&beat=1`);
  await press(page, "Be the scheduler");
  for (let call = 0; call < 3; call++) {
    await until(page, (state) => state.bet?.picked === null);
    await page.keyboard.press("Digit1");
  }
  await page.getByText("This gate stops it. User limit").waitFor();
  await page.getByText("as Hadoop does in 2 of 3").waitFor();
});

test("a frame offers only its chosen sliders, and leaves without a question", async (t) => {
  const frame = `<iframe src="site/#story=overshoot&view=embed&sliders=user-limit-factor,nodes" width="720" height="640"></iframe>`;
  fs.writeFileSync(path.join(scratch, "blog.html"), frame);
  const page = await (await visitor(t, browser)).newPage();
  await page.goto(`${origin}/blog.html`);
  const embedded = page.frames()[1];
  await until(embedded, (state) => state.isOver);
  assert.deepEqual(await embedded.locator(".knob code").allTextContents(), ["user-limit-factor", "nodes"]);
  await embedded.locator(".knob .rail").first().click();
  await until(embedded, (state) => state.isForked);
  assert.ok(await embedded.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))));
});

test("a talk that has loaded needs no network, and keeps its language without one", async (t) => {
  const context = await visitor(t, browser);
  const page = await watch(context, `${site}#story=talk&view=present&beat=1`);
  await context.setOffline(true);
  await page.keyboard.press("KeyL");
  await page.getByText("Cannot fetch").waitFor();
  await page.keyboard.press("Digit2");
  await page.keyboard.press("Home");
  assert.doesNotMatch((await heldOn(page, 1)).words.join(), /\p{Script=Han}/u);
});
