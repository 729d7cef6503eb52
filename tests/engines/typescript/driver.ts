// Answers vectors.txt and script.txt in Node.

import { readFileSync, writeFileSync } from "node:fs";

import { Driver } from "./answer.js";

const driver = new Driver({
  allocate: (length) => new ArrayBuffer(length),
  readFile: (path) => readFileSync(path),
});
writeFileSync("results.txt", driver.results(readFileSync("vectors.txt", "utf8")));
writeFileSync("answers.txt", driver.answers(readFileSync("script.txt", "utf8")));
