// Course pages of our own, each on another origin than the lab.
import { newPage, serve, site } from "./harness.js";

export const ELEMENT_SCRIPT = `<script src="${site}svd-lab.js"></script>`;
export const SPACE = '<div style="height: 3000px"></div>';

export function frameTag(scene, attributes = "", base = site) {
  return `<iframe src="${base}#${scene}" title="Lab" width="1000" height="700" style="border: 0" ${attributes}></iframe>`;
}

/** The host keeps every message in `heard`, and `call` speaks the frame's protocol. */
export async function openHost(body, options) {
  const html = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><body style="margin: 0">
    <script>
      var heard = [];
      addEventListener("message", ({ data }) => heard.push(data));
      var call = (call, argument, id = Math.random()) => new Promise((resolve, reject) => {
        addEventListener("message", ({ data }) => data.id === id && (data.error ? reject(new Error(data.error)) : resolve(data.value)));
        frames[0].postMessage({ svdlab: "call", id, call, argument }, "*");
      });
    </script>${body}`;
  const address = await serve((_request, response) => response.setHeader("content-type", "text/html").end(html));
  const page = await newPage(options);
  await page.goto(address);
  return page;
}

export async function labFrame(page, index = 0) {
  const frame = await (await page.locator("iframe").nth(index).elementHandle()).contentFrame();
  await frame.waitForURL((url) => url.href !== "about:blank");
  return frame;
}

export const call = (page, name, argument) => page.evaluate((words) => window.call(...words), [name, argument]);
export const heard = (page) => page.evaluate("heard");
