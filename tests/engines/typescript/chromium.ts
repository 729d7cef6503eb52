// Serves browser.ts and its files to a headless Chromium, and saves what the page answers.

import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const PAGE = '<link rel="icon" href="data:,"><script type="module" src="/out/browser.js"></script>';

/** A page has a `SharedArrayBuffer` only under these. */
const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** The only files that are served: those that the page asks for. */
const FILES = new Set([
  ...["browser", "answer", "game"].map((name) => `out/${name}.js`),
  "vectors.txt",
  "script.txt",
  ...(readFileSync("vectors.txt", "utf8").match(/^\w+\trewrite\t.*/gm) ?? []).map(
    (line) => line.split("\t")[7],
  ),
]);

let stop = (): void => {};

const server = createServer(async (request, response) => {
  const path = decodeURIComponent(request.url.slice(1));
  if (request.method === "POST") {
    const [results, answers] = (await json(request)) as [string, string];
    writeFileSync("chromium-results.txt", results);
    writeFileSync("chromium-answers.txt", answers);
    stop();
  } else if (FILES.has(path)) {
    response.writeHead(200, { "Content-Type": "text/javascript" }).end(readFileSync(path));
  } else {
    response.writeHead(200, { "Content-Type": "text/html", ...ISOLATED }).end(PAGE);
  }
});

server.listen(0, "127.0.0.1", () => {
  const chromium = spawn(
    "chromium",
    [
      "--headless",
      // CI runs as root, where the sandbox does not start. The page is our own.
      "--no-sandbox",
      "--user-data-dir=chromium-profile",
      "--disable-background-networking",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      // Without this, a headless browser exits once the page has loaded.
      "--remote-debugging-pipe",
      `http://127.0.0.1:${server.address().port}/`,
    ],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
  );
  stop = () => chromium.kill();
  chromium.on("exit", () => {
    server.close();
    server.closeAllConnections();
  });
});
