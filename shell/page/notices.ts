// Messages and tables, as real HTML: they can hold any script, and be selected and read aloud.
import { button, byId, element, showDialog } from "./dom.ts";
import type { Table } from "./protocol.ts";

export function hideNotice(): void {
  byId("notice").replaceChildren();
}

export function showNotice(text: string): void {
  byId("notice").replaceChildren(element("div", {}, element("p", {}, text), button("Dismiss", hideNotice)));
}

/** Keeps the text of a notice that is already shown. */
export function appendNotice(text: string): void {
  showNotice(`${byId("notice").querySelector("p")?.textContent ?? ""} ${text}`.trim());
}

export function showTable({ title, rows: [header = [], ...rows] }: Table): void {
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...header.map((name) => element("th", { scope: "col" }, name)))),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))))),
  );
  showDialog(
    title,
    element("div", { className: "table", tabIndex: 0, role: "region", ariaLabel: `${title}, as a table` }, table),
  );
}
