// The bar that tells a student that the host asked for the report of their own file, and lets them send one.
import { button, byId, element } from "./dom.ts";

const bar = byId("report-request");
new ResizeObserver(() => {
  document.body.style.paddingBottom = `${String(bar.offsetHeight)}px`;
}).observe(bar);

/** Does nothing if the bar is already visible, so a host that asks often does not disturb the student. */
export function showReportRequest(sendReport: () => void): void {
  if (!bar.hidden) return;
  const text =
    "This page asked for your file's results, which include file and column names. They stay private unless you send them.";
  bar.replaceChildren(element("p", { role: "status" }, text), button("Send one report", sendReport));
  bar.hidden = false;
}

export function hideReportRequest(): void {
  bar.hidden = true;
}
