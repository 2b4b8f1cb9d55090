// The lesson beside the lab: it keeps its numbers live and checks answers against the lab's report.
import { assetText } from "../page/assets.ts";
import type { Controller } from "../page/controller.ts";
import { byId, element } from "../page/dom.ts";
import type { Engine } from "../page/engine.ts";
import type { Pairs } from "../page/protocol.ts";
import type { Lesson } from "./course.ts";
import { updateLiveTexts } from "./live_text.ts";
import { contentsPage, stepPage } from "./pages.ts";
import { markDone } from "./progress.ts";

export interface Place {
  lesson?: string;
  step?: string;
  alone?: string;
}

export interface Page {
  /** The list of lessons has none, and leaves the lab as it is. */
  scene?: Pairs;
  show: () => void;
}

/** What a lesson asks of the page around it. */
export interface LessonNavigation {
  /** The links "Explore from here" and "Close the lessons". */
  makeExploreLink: () => HTMLAnchorElement;
  makeCloseLink: () => HTMLAnchorElement;
  /** `isChecked` says that the step was completed by a check of the lab's results. */
  announceStep: (lesson: string, step: number, isChecked: boolean) => void;
}

export class LessonPanel {
  private readonly engine: Engine;
  private readonly controller: Controller;
  private readonly navigation: LessonNavigation;
  private readonly panel = byId("lesson");
  private course: Lesson[] | null = null;
  private numbersOf = 0;
  /** Aborts when the lab leaves `sceneRevision`, or the panel's content is replaced. */
  private sceneLifetime = new AbortController();
  private sceneRevision = 0;

  constructor(engine: Engine, controller: Controller, navigation: LessonNavigation) {
    this.engine = engine;
    this.navigation = navigation;
    this.controller = controller;
    engine.listen(() => {
      if (engine.progress.current !== this.sceneRevision) this.renewSceneLifetime();
      queueMicrotask(this.showNumbers);
    });
  }

  async find({ lesson: name = "", step: typed = "1", alone }: Place): Promise<Page> {
    const course = await this.load();
    if (name === "contents") {
      const show = (): void => {
        this.fill(contentsPage(course, this.navigation.makeCloseLink()));
      };
      return { show };
    }
    const lesson = course.find((candidate) => candidate.name === name);
    if (!lesson)
      throw new Error(`There is no lesson “${name}”. There are: ${course.map((each) => each.name).join(", ")}.`);
    const index = Number(typed);
    const step = lesson.steps[index - 1];
    if (!step) throw new Error(`step must be a whole number from 1 to ${String(lesson.steps.length)}, not “${typed}”.`);
    const actions = {
      makeExploreLink: this.navigation.makeExploreLink,
      facts: () => this.controller.report().then(this.withScene),
      getSceneSignal: () => this.sceneLifetime.signal,
      complete: (): void => {
        markDone(name, index);
        this.navigation.announceStep(name, index, step.task !== null);
      },
    };
    const show = (): void => {
      this.fill(stepPage(course, lesson, index, step, alone !== undefined && alone !== "false", actions));
      document.title = `${step.title} · SVD Lab`;
    };
    return { scene: step.scene, show };
  }

  close(): void {
    this.renewSceneLifetime();
    this.panel.hidden = true;
    this.panel.replaceChildren();
    document.body.classList.remove("lesson");
    document.title = "SVD Lab";
  }

  private async load(): Promise<Lesson[]> {
    if (this.course) return this.course;
    const [text, style] = await Promise.all([assetText("lessons.json"), assetText("lessons.css")]);
    document.head.append(element("style", {}, style));
    return (this.course = JSON.parse(text) as Lesson[]);
  }

  private renewSceneLifetime(): void {
    this.sceneLifetime.abort();
    this.sceneLifetime = new AbortController();
    this.sceneRevision = this.engine.progress.current;
  }

  private fill(content: Node[]): void {
    this.renewSceneLifetime();
    this.panel.replaceChildren(...content);
    this.panel.hidden = false;
    this.panel.scrollTop = 0;
    this.numbersOf = 0;
    document.body.classList.add("lesson");
    document.title = "SVD Lab";
    // A frame that has just loaded must not take the focus from its host.
    if (document.hasFocus()) this.panel.querySelector("h2")?.focus({ preventScroll: true, focusVisible: false });
  }

  private readonly withScene = (report: object): object => ({ ...report, scene: this.engine.ask("get") });

  // Numbers of an earlier scene are dimmed until the new ones are here.
  private readonly showNumbers = (): void => {
    if (this.panel.hidden) return;
    const { current, settled } = this.engine.progress;
    this.panel.classList.toggle("stale", settled !== current);
    if (settled !== current || this.numbersOf === current) return;
    this.numbersOf = current;
    updateLiveTexts(this.panel, this.withScene(this.engine.ask("report") as object));
  };
}
