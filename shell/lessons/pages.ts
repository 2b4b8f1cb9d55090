// The HTML of the list of lessons, and of one step.
import { fragmentOf } from "../page/address.ts";
import { button, element } from "../page/dom.ts";
import type { Lesson, Step } from "./course.ts";
import { createLiveText } from "./live_text.ts";
import { canRestoreProgress, forgetProgress, isDone, restoreProgress } from "./progress.ts";
import { judgeTask } from "./verdict.ts";

export interface StepActions {
  /** The report, once all work for the scene is done. */
  facts: () => Promise<object>;
  /** Returns a signal that aborts when the scene changes or the step is left. */
  getSceneSignal: () => AbortSignal;
  complete: () => void;
  makeExploreLink: () => HTMLAnchorElement;
}

function stepLink(lesson: Lesson, step: number, ...content: (Node | string)[]): HTMLAnchorElement {
  return element(
    "a",
    {
      href: `#${fragmentOf([
        ["lesson", lesson.name],
        ["step", String(step)],
      ])}`,
    },
    ...content,
  );
}

const heading = (text: string): HTMLElement => element("h2", { tabIndex: -1 }, text);

function createContentsEntries(course: Lesson[]): HTMLElement[] {
  return course.map((lesson) => {
    const left = lesson.steps.flatMap((_step, index) => (isDone(lesson.name, index + 1) ? [] : [index + 1]));
    const count = `${String(lesson.steps.length - left.length)} of ${String(lesson.steps.length)} steps done`;
    return element(
      "li",
      {},
      stepLink(lesson, left[0] ?? 1, lesson.title),
      createLiveText(lesson.summary),
      element("small", {}, count),
    );
  });
}

function createProgressControls(onChange: () => void): HTMLElement {
  const status = element("p", { role: "status" });
  const forget = button("Forget my progress", () => {
    forgetProgress();
    showChange(canRestoreProgress() ? "Your progress is forgotten." : "No step is done yet.");
  });
  const restore = button("Undo", () => {
    restoreProgress();
    forget.focus({ preventScroll: true });
    showChange("Your progress is restored.");
  });
  restore.ariaLabel = "Undo: restore my progress";
  restore.hidden = !canRestoreProgress();
  function showChange(message: string): void {
    status.textContent = message;
    restore.hidden = !canRestoreProgress();
    onChange();
  }
  return element("div", { className: "progress-controls" }, forget, restore, status);
}

export function contentsPage(course: Lesson[], closeLink: HTMLAnchorElement): Node[] {
  const list = element("ol", { className: "contents" }, ...createContentsEntries(course));
  return [
    element("nav", { ariaLabel: "Leave" }, closeLink),
    heading("Lessons"),
    list,
    createProgressControls(() => {
      list.replaceChildren(...createContentsEntries(course));
    }),
  ];
}

// Scrolls the panel alone, where scrollIntoView would also move a page that embeds the lab.
function reveal(part: HTMLElement): void {
  const panel = part.closest("aside");
  if (!panel) return;
  const [inner, outer] = [part.getBoundingClientRect(), panel.getBoundingClientRect()];
  const MARGIN = 10;
  panel.scrollTop += Math.max(0, Math.min(inner.bottom - outer.bottom + MARGIN, inner.top - outer.top));
}

function stepDots(lesson: Lesson, current: number): HTMLElement[] {
  return lesson.steps.map(({ title }, i) => {
    const done = isDone(lesson.name, i + 1);
    return Object.assign(stepLink(lesson, i + 1, String(i + 1), done ? "✓" : ""), {
      title,
      ariaLabel: `${String(i + 1)}: ${title}${done ? ", done" : ""}`,
      ariaCurrent: i + 1 === current ? "step" : null,
    });
  });
}

function taskRow({ task }: Step, { facts, getSceneSignal, complete }: StepActions): Node[] {
  if (!task) return [];
  const verdict = element("p", { role: "status" });
  const showVerdict = (text: string, isSolved = false): void => {
    verdict.textContent = text;
    verdict.className = isSolved ? "right" : "";
  };
  const clearVerdict = (): void => {
    showVerdict("");
  };
  const checkAnswer = async (): Promise<void> => {
    const signal = getSceneSignal();
    signal.addEventListener("abort", clearVerdict);
    showVerdict("Checking…");
    const { isSolved, text } = await facts().then(
      (report) => judgeTask(task, report),
      () => ({ isSolved: false, text: "This scene could not be computed, so it cannot be checked." }),
    );
    if (signal.aborted) return;
    showVerdict(text, isSolved);
    reveal(verdict);
    if (isSolved) complete();
  };
  const ask = button("Check my answer", () => void checkAnswer());
  return [element("div", { className: "task" }, ask, verdict)];
}

/** `index` counts from 1. A step that stands `alone` has no way on to the others. */
export function stepPage(
  course: Lesson[],
  lesson: Lesson,
  index: number,
  step: Step,
  alone: boolean,
  actions: StepActions,
): Node[] {
  const dots = element("span", { className: "dots" }, ...stepDots(lesson, index));
  const complete = (): void => {
    actions.complete();
    dots.replaceChildren(...stepDots(lesson, index));
  };
  const why = element("details", {}, element("summary", {}, "Show the explanation"), createLiveText(step.explanation));
  why.ontoggle = () => {
    if (!why.open) return;
    reveal(why);
    if (!step.task) complete();
  };
  const following = course[course.indexOf(lesson) + 1];
  const contents = (): HTMLElement => element("a", { href: "#lesson=contents" }, "All lessons");
  const onward =
    index < lesson.steps.length
      ? stepLink(lesson, index + 1, "Next step")
      : following
        ? stepLink(following, 1, "Next lesson")
        : contents();
  onward.className = "onward";
  return [
    ...(alone ? [] : [element("nav", { ariaLabel: "Steps" }, contents(), dots)]),
    element("p", { className: "lesson-title" }, `${String(course.indexOf(lesson) + 1)}. ${lesson.title}`),
    heading(step.title),
    createLiveText(step.question),
    ...taskRow(step, { ...actions, complete }),
    why,
    element("nav", { ariaLabel: "Onward" }, actions.makeExploreLink(), ...(alone ? [] : [onward])),
  ];
}
