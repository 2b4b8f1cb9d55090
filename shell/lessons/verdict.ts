// Judges a task against a report.
import { evaluate, holds, type Task } from "./course.ts";
import { findExpressions, renderText, selectBranches } from "./template.ts";

export interface Verdict {
  isSolved: boolean;
  text: string;
}

const UNAVAILABLE_HINT = "This scene lacks a number that the task is about. Press Reset to return to the step’s scene.";

export function judgeTask({ conditions, hint }: Task, facts: object): Verdict {
  if (conditions.every((condition) => holds(condition, facts))) return { isSolved: true, text: "✓ That is it." };
  const expressions = findExpressions(selectBranches(hint, facts));
  const isAvailable = expressions.every((expression) => !Number.isNaN(evaluate(expression, facts)));
  return { isSolved: false, text: `Not yet. ${isAvailable ? renderText(hint, facts) : UNAVAILABLE_HINT}` };
}
