// Fills a lesson's text from a report: `{{EXPRESSION}}` is a live number, and
// `{{if CONDITIONS}}…{{else if CONDITIONS}}…{{else}}…{{end}}` selects the words that are true of the scene.
import { evaluate, holds, splitConditions } from "./course.ts";

/** A block directive. Group 1 is its keyword, and group 2 the conditions of `if` and `else if`. */
export const DIRECTIVE = /\{\{(if|else if|else|end)(?: ([^{}]+))?\}\}/g;

const CONDITIONAL_BLOCK = /(\{\{if .*?)\{\{end\}\}/gs;
const BRANCH = /\{\{(?:(?:else )?if ([^{}]+)|else)\}\}(.*?)(?=\{\{else[ }]|$)/gs;
const LIVE_NUMBER = /\{\{([\w.+*/ -]+)\}\}(%|(?: |&nbsp;)dB\b)?/g;

/** Returns the markup for the formatted value `text` of `expression`. */
type NumberMarkup = (text: string, expression: string) => string;

function formatNumber(value: number): string {
  const digits = Math.abs(value) >= 10 ? { maximumFractionDigits: 1 } : { maximumSignificantDigits: 3 };
  // A magnitude below 1e-9 is rounding error.
  return (Math.abs(value) < 1e-9 ? 0 : value).toLocaleString("en", digits).replace("-", "−");
}

/** Uses the digits of the lab's summary text, so that 99.96% is not shown as 100% beside it. */
function formatPercentage(percent: number): string {
  if (percent <= 0 || percent > 100 - 1e-7) return formatNumber(percent);
  if (percent >= 99.995) return "over 99.99";
  if (percent < 0.005) return "under 0.01";
  return percent.toFixed(percent > 99.9 || percent < 0.1 ? 2 : 1);
}

/** Returns the text of `value`, and the unit to print after it. A value that is not finite has no unit. */
function formatQuantity(value: number, unit: string): [text: string, unit: string] {
  if (Number.isNaN(value)) return ["unavailable", ""];
  if (value === Infinity && unit.endsWith("dB")) return ["exact", ""];
  if (!Number.isFinite(value)) return [value > 0 ? "infinite" : "minus infinity", ""];
  return [unit === "%" ? formatPercentage(value) : formatNumber(value), unit];
}

/** Replaces each conditional block by its first branch whose conditions hold, or by nothing if `facts` is null. */
export function selectBranches(template: string, facts: object | null): string {
  return template.replace(CONDITIONAL_BLOCK, (_block, branches: string) => {
    if (!facts) return "";
    for (const [, conditions, text = ""] of branches.matchAll(BRANCH)) {
      if (conditions === undefined || splitConditions(conditions).every((condition) => holds(condition, facts)))
        return text;
    }
    return "";
  });
}

/** Returns the expressions of the live numbers in `text`, which has no directives. */
export function findExpressions(text: string): string[] {
  return [...text.matchAll(LIVE_NUMBER)].map(([, expression = ""]) => expression);
}

function renderTemplate(template: string, facts: object | null, markUp: NumberMarkup): string {
  return selectBranches(template, facts).replace(LIVE_NUMBER, (_match, expression: string, suffix?: string) => {
    const [text, unit] = facts ? formatQuantity(evaluate(expression, facts), suffix ?? "") : ["…", suffix ?? ""];
    return markUp(text, expression) + unit;
  });
}

export function renderText(template: string, facts: object): string {
  return renderTemplate(template, facts, (text) => text);
}

/** `facts` is null until the first report of the step arrives. Live numbers become elements with `data-live`. */
export function renderHtml(template: string, facts: object | null): string {
  return renderTemplate(template, facts, (text, expression) => `<span data-live="${expression}">${text}</span>`);
}
