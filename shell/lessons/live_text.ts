// Elements whose HTML is rendered from a template and the lab's latest report.
import { element } from "../page/dom.ts";
import { renderHtml } from "./template.ts";

const contents = new WeakMap<Element, { template: string; html: string }>();

export function createLiveText(template: string): HTMLElement {
  const html = renderHtml(template, null);
  const container = element("div", { className: "live-text", innerHTML: html });
  contents.set(container, { template, html });
  return container;
}

/** Renders every live text under `root` from `facts`. Unchanged text keeps its nodes, and so its selection. */
export function updateLiveTexts(root: Element, facts: object): void {
  for (const container of root.querySelectorAll(".live-text")) {
    const content = contents.get(container);
    if (!content) continue;
    const html = renderHtml(content.template, facts);
    if (html === content.html) continue;
    content.html = html;
    container.innerHTML = html;
  }
}
