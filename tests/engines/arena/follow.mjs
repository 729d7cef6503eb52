// Usage: follow.mjs SERVER WORK. Each client must come to hold what its server stopped at.
// The page's screenshot goes in WORK.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [program, work] = process.argv.slice(2);
const children = [];
process.on("exit", () => children.forEach((child) => child.kill()));
process.on("SIGTERM", () => process.exit(1));

function start(command, args, stdio = ["ignore", "pipe", "inherit"]) {
  children.push(spawn(command, args, { stdio }));
  return children.at(-1);
}

/** A function that waits for the next line with a prefix, and gives the rest of it. */
function linesOf(child) {
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (prefix) => {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${child.spawnfile} ended before it said "${prefix}"`);
      if (value.startsWith(prefix)) return value.slice(prefix.length);
    }
  };
}

async function untilSame(name, server, held) {
  const sorted = (text) => text.split(";").sort().join(";");
  const expected = sorted(await server("stopped at "));
  if (expected.split(";").length < 100) throw new Error("the server shows too little");
  for (let tries = 0; sorted(await held()) !== expected; tries++) {
    if (tries > 400) throw new Error(`${name} does not come to hold ${expected}`);
  }
  console.log(`${name} holds the server's ${expected.split(";").length} creatures`);
}

/** A function that calls a method of the DevTools protocol. */
function devtools(chromium) {
  const waiting = [];
  let text = "";
  chromium.stdio[4].setEncoding("utf8").on("data", (data) => {
    const messages = (text + data).split("\0");
    text = messages.pop();
    for (const { id, result } of messages.map((it) => JSON.parse(it))) waiting[id]?.(result);
  });
  return (method, params, sessionId) =>
    new Promise((resolve) => {
      const id = waiting.push(resolve) - 1;
      chromium.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

async function followInChromium() {
  const server = linesOf(start(program, ["120"]));
  const flags = [
    "--headless",
    // CI runs as root, where the sandbox does not start. The page is our own.
    "--no-sandbox",
    `--user-data-dir=${work}/profile`,
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
  ];
  const call = devtools(start("chromium", flags, ["ignore", "ignore", "ignore", "pipe", "pipe"]));
  const { targetId } = await call("Target.createTarget", { url: await server("open ") });
  const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
  const size = { width: 740, height: 472, deviceScaleFactor: 1, mobile: false };
  await call("Emulation.setDeviceMetricsOverride", size, sessionId);
  await sleep(2500);
  writeFileSync(`${work}/arena.png`, (await call("Page.captureScreenshot", {}, sessionId)).data, "base64");
  const expression = `import("/page.js").then(({ replica }) => [...replica]
    .map(([id, { team, at }]) => id + ":" + team + ":[" + at.map((x) => x * 64).join(", ") + "]").join(";"))`;
  await untilSame("the page", server, async () => {
    await sleep(50);
    return (await call("Runtime.evaluate", { expression, awaitPromise: true }, sessionId)).result.value;
  });
}

async function followInGodot() {
  const server = linesOf(start(program, ["60"]));
  const port = await server("engines send to udp 127.0.0.1:");
  const godot = linesOf(start("godot", ["--headless", "--path", work, "--script", "client.gd", "--", port]));
  const first = godot("holds ");
  await untilSame("Godot", server, () => first.then(() => godot("holds ")));
}

await followInChromium();
await followInGodot();
process.exit(0);
