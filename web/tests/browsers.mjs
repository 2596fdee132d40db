// Three engines behind one small interface. Playwright drives only its own builds of the other two.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, launch, scratch } from "./support.mjs";

const ofPage = (browser, page) => ({
  goto: (url) => page.goto(url),
  evaluate: (work, argument) => page.evaluate(work, argument),
  close: () => browser.close(),
});

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKit has no headless mode. */
async function startScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1400x900x24"]);
  process.on("exit", () => server.kill());
  const [display] = await once(server.stdout, "data");
  for (const part of [server, server.stdin, server.stdout, server.stderr]) part.unref();
  return { ...process.env, DISPLAY: `:${String(display).trim()}`, WAYLAND_DISPLAY: "" };
}

export const engines = {
  async Chromium() {
    const browser = await launch();
    return ofPage(browser, await browser.newPage());
  },

  async Firefox() {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: PATIENCE_MS });
    return ofPage(browser, await browser.newPage());
  },

  async WebKit() {
    const [port, screen] = await Promise.all([freePort(), startScreen()]);
    const env = { ...screen, HOME: scratch, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
    process.on("exit", () => driver.kill());
    const call = async (route, body, method = "POST") => {
      const { value } = await (await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) })).json();
      if (value?.error) throw new Error(`${value.error}: ${value.message}`);
      return value;
    };
    for (let tries = 0; tries < 600 && !(await call("/status", undefined, "GET").catch(() => null)); tries++) await sleep(50);
    const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
    return {
      goto: (url) => call(`${session}/url`, { url }),
      evaluate: (work, argument = null) => call(`${session}/execute/sync`, { script: `return (${work})(arguments[0])`, args: [argument] }),
      close: () => call(session, undefined, "DELETE").finally(() => driver.kill()),
    };
  },
};
