// WebKitGTK's WebDriver, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath } from "../../scripts/tools.mjs";

/** Tries until `attempt` no longer throws. */
export async function eventually(attempt, deadline = Date.now() + 60_000) {
  try {
    return await attempt();
  } catch (error) {
    if (Date.now() > deadline) throw error;
    await sleep(200);
    return eventually(attempt, deadline);
  }
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

export async function launch() {
  assert(
    onPath("WebKitWebDriver"),
    "WebKit was not found. On Debian: apt install webkit2gtk-driver xvfb xauth dbus-x11",
  );
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  const { sessionId } = await eventually(() => request("POST", "/session", { capabilities: {} })).catch((error) => {
    driver.kill();
    throw error;
  });
  const send = (path, body = {}) => request("POST", `/session/${sessionId}${path}`, body);
  const find = async (xpath) =>
    Object.values(await eventually(() => send("/element", { using: "xpath", value: xpath })))[0];
  await send("/window/rect", { width: 1200, height: 900 });
  return {
    goTo: (url) => send("/url", { url }),
    run: (work, ...args) => send("/execute/sync", { script: `return (${work})(...arguments)`, args }),
    click: async (text) => send(`/element/${await find(`//button[normalize-space()="${text}"]`)}/click`),
    type: async (xpath, text) => send(`/element/${await find(xpath)}/value`, { text }),
    close: () => request("DELETE", `/session/${sessionId}`).finally(() => driver.kill()),
  };
}
