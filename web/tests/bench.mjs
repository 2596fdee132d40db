// The light player beside the laboratory, which is the Bevy page, in one Chromium. scripts/bench-browser runs it.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { launch, scratch, serve, until, watch, yarnscope } from "./support.mjs";

const ROUNDS = 3;
const PLAYING_MS = 6000;
/** It never stands still, so every frame is a new one. */
const MOVING = "benches/all-moving.ron";

const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];
const { origin, requests } = await serve();
yarnscope("publish", "-o", "site/");
yarnscope("publish", "talk", "-o", "talk/");
yarnscope("publish", new URL(`../../${MOVING}`, import.meta.url).pathname, "--lab", "-o", "moving/");

/** Each measure has a browser that has seen nothing yet. */
async function inBrowser(measure) {
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 1280, height: 740 }, locale: "en-GB" });
  await context.addInitScript(() => {
    Object.assign(globalThis, { pictures: 0 });
    const count = () => {
      globalThis.firstMs ??= performance.now();
      globalThis.pictures++;
    };
    globalThis.yarnscopeProbe = count;
    globalThis.yarnscopeWatch = (state) => count((globalThis.shown = state));
  });
  return measure(context, browser).finally(() => browser.close());
}

async function playing(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(() => globalThis.pictures > 0, null, { timeout: 0 });
  const paintedMs = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  const sample = () => page.evaluate(() => [globalThis.pictures, performance.now(), globalThis.firstMs]);
  await sleep(1500);
  const [before, fromMs, firstMs] = await sample();
  await sleep(PLAYING_MS);
  const [after, toMs] = await sample();
  return { paintedS: paintedMs / 1000, aliveS: firstMs / 1000, framesAS: ((after - before) * 1000) / (toMs - fromMs) };
}

const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  rounds.push([await inBrowser((it) => playing(it, `${origin}/moving/`)), await inBrowser((it) => playing(it, `${origin}/moving/#view=lab`))]);
}
const figures = [["First picture, s", "paintedS", "aliveS"], ["First moving picture, s", "aliveS", "aliveS"], ["Frames a second", "framesAS", "framesAS"]];
for (const [name, ...keys] of figures) {
  const [light, bevy] = keys.map((key, side) => median(rounds.map((round) => round[side][key])));
  console.log(`${name}: light player ${light.toFixed(2)}, laboratory ${bevy.toFixed(2)}, ratio ${(light / bevy).toFixed(3)}`);
}

await inBrowser(async (context) => {
  const slowestMs = [];
  for (const fields of ["overshoot&beat=4", "capacity&beat=10", "talk&beat=25", "queues&beat=8", "deadlock&beat=2", "preemption&beat=12", "challenges&challenge=14"]) {
    const page = await watch(context, `${origin}/site/#story=${fields}`);
    await until(page, (state) => state.knobs.length > 0);
    const timesMs = await page.locator(".knob input").last().evaluate((input) =>
      [9, 7, 5, 3, 1].map((stop) => {
        const startMs = performance.now();
        Object.assign(input, { value: stop }).dispatchEvent(new Event("input"));
        return performance.now() - startMs;
      }),
    );
    slowestMs.push(`${fields.split("&")[0]} ${median(timesMs).toFixed(0)}`);
    await page.close();
  }
  console.log(`From a knob to its picture, ms: ${slowestMs.join(", ")}`);
});

/** The resident memory of the page's process, after the same time spent on its figures, without garbage. */
async function memoryMb(count) {
  const figure = (index) => `\`\`\`figure\nscene: overshoot\nshot: Cluster\nuntil: ${5 + index}\nknobs: capacity\n\`\`\`\n`;
  fs.writeFileSync(path.join(scratch, "many.md"), `# Figures\n${Array.from({ length: count }, (_, index) => figure(index)).join("")}`);
  yarnscope("publish", "many.md", "-o", "many/");
  return inBrowser(async (context, browser) => {
    const page = await watch(context, `${origin}/many/`);
    for (const figure of await page.locator("article figure").all()) await figure.scrollIntoViewIfNeeded().then(() => sleep(PLAYING_MS / count));
    await page.requestGC();
    await sleep(1000);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const residentKb = ({ id }) => Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`, "utf8"))[1]);
    return Math.max(...processInfo.filter((it) => it.type === "renderer").map(residentKb)) / 1000;
  });
}
const [one, twenty] = [await memoryMb(1), await memoryMb(20)];
console.log(`Memory, MB: one figure ${one.toFixed(0)}, twenty ${twenty.toFixed(0)}, ratio ${(twenty / one).toFixed(2)}`);

function gzippedBytes(url) {
  const bytes = fs.readFileSync(path.join(scratch, url, url.endsWith("/") ? "index.html" : ""));
  return url.endsWith(".gz") ? bytes.length : gzipSync(bytes).length;
}

for (const url of ["site/user-limit.html", "site/user-limit.zh.html", "talk/#lang=en", "talk/#lang=zh"]) {
  requests.length = 0;
  await inBrowser((context) => watch(context, `${origin}/${url}`));
  const sizes = [...new Set(requests)].map(gzippedBytes);
  console.log(`${url}, gzipped: ${(sizes[0] / 1000).toFixed(0)} KB for its pictures, ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB alive`);
}
