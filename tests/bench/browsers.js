// What the benchmarks share: a server for the checkout, both browsers, and a worker to time things in.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

export const DATA = "build/bench";
mkdirSync(DATA, { recursive: true });

const files = sirv(".", { dev: true });
// Cross-origin isolation only sharpens the clock: the lab makes no use of it.
const server = createServer((request, response) => {
  response
    .setHeader("cross-origin-opener-policy", "same-origin")
    .setHeader("cross-origin-embedder-policy", "require-corp");
  files(request, response, () => response.setHeader("content-type", "text/html").end("<!doctype html>"));
}).unref();
await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
export const root = `http://127.0.0.1:${server.address().port}/`;

export const launchChromium = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    headless: false,
    protocolTimeout: 900_000,
  });

export const python = (...args) => execFileSync("python", args, { encoding: "utf8" });

/** Runs an async function in a new Web Worker of a new page, and returns its result. */
export async function inWorker(browser, work, argument) {
  const page = await browser.newPage();
  await page.goto(`${root}blank`);
  const source = `(${work})(${JSON.stringify({ root, ...argument })}).then(postMessage, (error) => postMessage({ failure: String(error) }))`;
  const result = await page.evaluate((text) => {
    const worker = new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })), { type: "module" });
    return new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
  }, source);
  await page.close();
  if (result.failure) throw new Error(result.failure);
  return result;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = (time) => (time === undefined ? "" : time.toFixed(time < 10 ? 2 : time < 100 ? 1 : 0));
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;

export function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"));
}
