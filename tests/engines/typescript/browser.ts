// Answers vectors.txt and script.txt in a page that chromium.ts serves.

import { Driver } from "./answer.js";

type Resizable = new (length: number, options: { maxByteLength: number }) => ArrayBuffer;

/** A browser's `TextDecoder` refuses all but the first of these. */
const BUFFERS: ((length: number) => ArrayBufferLike)[] = [
  (length) => new ArrayBuffer(length),
  (length) => new SharedArrayBuffer(length),
  (length) => new (ArrayBuffer as Resizable)(length, { maxByteLength: length + 1 }),
];

async function get(path: string): Promise<Response> {
  return fetch(`/${encodeURIComponent(path)}`);
}

async function answer(): Promise<string[]> {
  const vectors = await (await get("vectors.txt")).text();
  const files = new Map<string, Uint8Array>();
  for (const line of vectors.split("\n").filter((it) => it.includes("\trewrite\t"))) {
    const path = line.split("\t")[7]!;
    files.set(path, new Uint8Array(await (await get(path)).arrayBuffer()));
  }
  let count = 0;
  const driver = new Driver({
    allocate: (length) => BUFFERS[count++ % BUFFERS.length]!(length),
    readFile: (path) => files.get(path)!,
  });
  return [driver.results(vectors), driver.answers(await (await get("script.txt")).text())];
}

void answer()
  .catch((error: unknown) => [String(error), ""])
  .then((texts) => fetch("/", { method: "POST", body: JSON.stringify(texts) }));
