// Lessons as the build leaves them, and the small language of their live numbers, checks and claims.
import type { Pairs } from "../page/protocol.ts";

export interface Task {
  conditions: string[];
  /** A plain-text template: see template.ts. */
  hint: string;
  /** Changes to the step's scene that meet the conditions. */
  answer: Pairs;
}

export interface Claim {
  line: number;
  changes: Pairs;
  /** Whether the conditions must hold in every state that the step's controls reach. */
  isInvariant: boolean;
  conditions: string[];
}

export interface Step {
  title: string;
  scene: Pairs;
  /** HTML templates: see template.ts. */
  question: string;
  explanation: string;
  task: Task | null;
  claims: Claim[];
}

export interface Lesson {
  name: string;
  title: string;
  summary: string;
  steps: Step[];
}

const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? NaN : a / b),
};

const COMPARISONS: Record<string, ((a: number, b: number) => boolean) | undefined> = {
  "=": (a, b) => a === b || Math.abs(a - b) <= 1e-4 * Math.min(Math.abs(a), Math.abs(b)) + 1e-12,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

/** Returns the own property `key` of an object or array, and undefined for anything else. */
function getProperty(parent: unknown, key: string): unknown {
  if (typeof parent !== "object" || parent === null || !Object.hasOwn(parent, key)) return undefined;
  return (parent as Record<string, unknown>)[key];
}

/** The turn's sweep measures only some angles. Its lists have null at the others, where there is no rank. */
function isGapInList(path: string[], facts: object): boolean {
  if (!path.at(-2)?.startsWith("turn_")) return false;
  return path.with(-2, "turn_ranks").reduce<unknown>(getProperty, facts) === null;
}

/**
 * Evaluates a constant, `exact`, or a dotted path in `facts`. A report writes an exact value as null, which is
 * Infinity here. It omits an unavailable field, which is NaN here and so fails every comparison.
 */
function evaluateTerm(term: string, facts: object): number {
  if (term === "exact") return Infinity;
  if (/^-?\d/.test(term)) return Number(term);
  const path = term.split(".");
  const value = path.reduce<unknown>(getProperty, facts);
  if (value === null) return isGapInList(path, facts) ? NaN : Infinity;
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : NaN;
}

/** Terms and operators with spaces between, worked out from left to right. NaN if a term is unavailable. */
export function evaluate(expression: string, facts: object): number {
  const [first = "", ...rest] = expression.trim().split(/\s+/);
  let value = evaluateTerm(first, facts);
  for (let i = 0; i < rest.length; i += 2)
    value = OPERATORS[rest[i] ?? ""]?.(value, evaluateTerm(rest[i + 1] ?? "", facts)) ?? NaN;
  return value;
}

export const CONDITION = /^(.+) (<=|>=|<|>|=|~) (.+)$/;

export function splitConditions(text: string): string[] {
  return text.split(/\s*,\s+/);
}

/** Whether `value`, rounded to as many decimals as the constant `figure` has, equals it. */
function roundsTo(value: number, figure: string): boolean {
  const decimalCount = figure.split(".")[1]?.length ?? 0;
  return Math.abs(value - Number(figure)) <= 0.5 * 10 ** -decimalCount;
}

export function holds(condition: string, facts: object): boolean {
  const [, left = "", comparison = "", right = ""] = CONDITION.exec(condition) ?? [];
  if (comparison === "~") return roundsTo(evaluate(left, facts), right);
  return COMPARISONS[comparison]?.(evaluate(left, facts), evaluate(right, facts)) ?? false;
}
