// Where the page is: at its link's scene, in the list of lessons, at a step, or exploring from one. Each of
// these keeps its own work, and the address follows the open one.
import type { Scene, SceneChanges } from "../api.ts";
import { LessonPanel, type Page } from "../lessons/panel.ts";
import { Address, pairsOf } from "./address.ts";
import { asset, hasAsset } from "./assets.ts";
import type { Controller } from "./controller.ts";
import { messageOf, type Engine } from "./engine.ts";
import { readExperiment } from "./experiment.ts";
import { canExplore, makeExploreScene, makeLiveLink, showReturnBar } from "./exploration.ts";
import { showNotice } from "./notices.ts";
import type { Pointer } from "./pointer.ts";
import type { Origin, Pairs } from "./protocol.ts";
import { MAIN_SESSION, SceneSessions } from "./scene_sessions.ts";
import type { Screen } from "./screen.ts";
import {
  frameKey,
  readEntryState,
  storeStateOnUnload,
  takeInitialState,
  type PageLocation,
  type ShareChoices,
  type TabState,
} from "./tab_state.ts";
import { renameUploadsInScene } from "./upload_names.ts";

// The lab refuses more too, but passing them on would hold the page for seconds.
const MAX_KEYS = 1000;
const MAIN_LOCATION: PageLocation = { sessionKey: MAIN_SESSION, lessonKeys: [] };

const isLessonKey = (key: string): boolean => ["lesson", "step", "alone"].includes(key);
const isSameScene = (a?: Pairs, b?: Pairs): boolean => JSON.stringify(a?.toSorted()) === JSON.stringify(b?.toSorted());

export class Navigation {
  onLinkError: (message: string) => void = () => undefined;
  /** `isChecked` says that the step was completed by a check of the lab's results. */
  onStepCompleted: (lesson: string, step: number, isChecked: boolean) => void = () => undefined;
  /** Share edits these in place, and then calls `writeAddress`. */
  shareChoices: ShareChoices = {};

  private readonly engine: Engine;
  private readonly screen: Screen;
  private readonly controller: Controller;
  private readonly sessions: SceneSessions;
  private readonly lessons: LessonPanel;
  private readonly address = new Address(() => this.getTabState());
  private location = MAIN_LOCATION;
  /** The scene of a saved page. */
  private builtIn: Pairs = [];
  private lastCall: Promise<unknown> = Promise.resolve();
  private isAddressSuspended = false;

  constructor(engine: Engine, screen: Screen, controller: Controller) {
    this.engine = engine;
    this.screen = screen;
    this.controller = controller;
    this.sessions = new SceneSessions(engine);
    this.lessons = new LessonPanel(engine, controller, {
      makeExploreLink: () =>
        Object.assign(makeLiveLink("Explore from here", this.getExploreScene, this.explore), {
          hidden: !canExplore(engine, this.sessions.getState(MAIN_SESSION)),
        }),
      makeCloseLink: () => makeLiveLink("Close the lessons", () => engine.link, this.closeLessons),
      announceStep: (...completion) => {
        this.onStepCompleted(...completion);
      },
    });
  }

  async start(pointer: Pointer): Promise<void> {
    const { engine, address } = this;
    if (hasAsset("experiment")) {
      const experiment = await readExperiment(new Blob([await asset("experiment")]), "This page's experiment");
      engine.library.addBuiltInUploads(experiment.uploads);
      this.builtIn = experiment.scene;
    }
    addEventListener("hashchange", () => {
      const state = readEntryState();
      void this.followAddress(state && (() => this.returnToEntry(state)));
    });
    addEventListener("pagehide", () => {
      storeStateOnUnload(this.getTabState(), address.hasPendingWrite);
      address.writeNow();
    });
    const state = takeInitialState();
    await this.followAddress(state && (() => this.restoreTab(state)));
    engine.call("forgetHistory");
    engine.listen(({ link }) => {
      if (link && !this.isAddressSuspended) this.writeAddress(pointer.dragging);
    });
    this.screen.onFrame.push(() => {
      if (!pointer.dragging) address.flush();
    });
  }

  get sessionKey(): string {
    return this.location.sessionKey;
  }

  /** Starts `call` once the earlier calls have made their changes. Later calls do not wait for its result. */
  async startInOrder<T>(call: () => T | Promise<T>): Promise<T> {
    const [result] = await this.enqueue(() => [call()] as const);
    return result;
  }

  /**
   * The public `set`, which can also open a step of a lesson. Resolves to the revision of the changed scene.
   * `translate` may rewrite the scene's keys, given the scene that they are about to change.
   */
  applyChanges(
    changes: SceneChanges,
    translate?: (sceneChanges: SceneChanges, scene: Scene) => SceneChanges,
  ): Promise<number> {
    return this.enqueue(async () => {
      if (typeof changes !== "object" || (changes as unknown) === null)
        throw new Error("set takes an object of keys and values.");
      const entries = Object.entries(changes);
      if (changes.lesson === null) {
        this.closeLessons();
      } else if (entries.some(([key]) => isLessonKey(key))) {
        const keptKeys = this.location.lessonKeys.filter(
          ([key]) => !(key in changes) && (key === "alone" || !("lesson" in changes)),
        );
        const newKeys = entries.flatMap(([key, value]): Pairs =>
          isLessonKey(key) && value !== null ? [[key, String(value)]] : [],
        );
        await this.openLink([...keptKeys, ...newKeys], true);
      }
      const sceneChanges = Object.fromEntries(entries.filter(([key]) => !isLessonKey(key)));
      const scene = "lab" in changes ? this.sessions.findScene(this.sessionKey, String(changes.lab)) : this.engine.link;
      return this.assignKeys(translate?.(sceneChanges, Object.fromEntries(scene ?? [])) ?? sceneChanges);
    });
  }

  /** Closes any lesson, whose step keeps its work. Returns the revision of the experiment's scene. */
  openExperiment(edits: Pairs, origin: Origin): number {
    const { sessionKey } = this.location;
    const target = this.getLabLocation();
    let revision = 0;
    // A new history entry lets Back return to the student's work, even if the experiment hides Undo.
    this.navigateTo(target, null, origin === "student", () => {
      this.sessions.open(target.sessionKey);
      try {
        revision = this.controller.changeScene("loadExperiment", { edits, origin });
      } catch (error) {
        this.sessions.open(sessionKey);
        throw error;
      }
    });
    return revision;
  }

  writeAddress(isDragging = false): void {
    this.address.show([...this.location.lessonKeys, ...this.engine.link], isDragging);
  }

  private assignKeys(changes: SceneChanges): number {
    const edits = Object.entries(changes).map(([key, value]): [string, string | null] => [
      key,
      value === null ? null : String(value),
    ]);
    const before = Object.fromEntries(this.engine.link);
    const revision = this.controller.changeScene("set", { edits });
    if (this.sessionKey === MAIN_SESSION) return revision;
    // A host may pass the step's own restrictions back unchanged.
    const after = Object.fromEntries(this.engine.link);
    this.runWithoutAddress(() => {
      this.sessions.restrictMainSession(edits.filter(([key]) => before[key] !== after[key]));
    });
    this.writeAddress();
    this.engine.call("update");
    return revision;
  }

  /** Runs `change`, whose intermediate scenes must not reach the address. */
  private runWithoutAddress(change: () => void): void {
    this.isAddressSuspended = true;
    try {
      change();
    } finally {
      this.isAddressSuspended = false;
    }
  }

  private getTabState(): TabState {
    return {
      id: String(Math.random()),
      frameKey,
      location: this.location,
      sessions: this.sessions.serialize(),
      shareChoices: this.shareChoices,
      storeScope: this.engine.library.storeScope,
    };
  }

  /** A lesson may have to be downloaded, and calls that were made meanwhile must not overtake it. */
  private enqueue<T>(call: () => T | Promise<T>): Promise<T> {
    const result = this.lastCall.then(call);
    this.lastCall = result.catch(() => undefined);
    return result;
  }

  /** Where the page is with no lesson open: in the current exploration, or else at its link's scene. */
  private getLabLocation(): PageLocation {
    return this.location.returnKeys ? { ...this.location, lessonKeys: [] } : MAIN_LOCATION;
  }

  private findPage(lessonKeys: Pairs): Promise<Page> | null {
    return lessonKeys.length > 0 ? this.lessons.find(Object.fromEntries(lessonKeys)) : null;
  }

  /** Runs `openScene`, which may throw, and then shows `page` and `location`. */
  private navigateTo(location: PageLocation, page: Page | null, addsEntry: boolean, openScene: () => void): void {
    // The entry that is left must hold its state, even if the first link has never been rewritten.
    if (addsEntry) {
      this.writeAddress();
      this.address.writeNow();
    }
    this.runWithoutAddress(openScene);
    const isNewSession = location.sessionKey !== this.location.sessionKey;
    this.location = location;
    if (page) page.show();
    else this.lessons.close();
    showReturnBar(page ? undefined : location.returnKeys, this.leaveExploration);
    if (isNewSession) for (const region of document.querySelectorAll(".twin.scroll")) region.scrollTop = 0;
    if (addsEntry) this.address.push([...location.lessonKeys, ...this.engine.link]);
    this.engine.call("update");
  }

  /** Opens the link in the address, unless `restoreState` restores the page from a state stored with it. */
  private followAddress(restoreState: (() => Promise<void>) | null): Promise<void> {
    const { href, hash } = window.location;
    const openAddress = (): Promise<void> => {
      const pairs = hash.length > 1 ? pairsOf(hash) : this.builtIn;
      // Only the host can give a running frame another link.
      const isFromHost = window.parent !== window && this.address.hasOpenedLink;
      return this.openLink(isFromHost ? renameUploadsInScene(pairs, this.engine.library.getHostName) : pairs, false);
    };
    return this.enqueue(async () => {
      const isFirst = !this.address.hasOpenedLink;
      try {
        // A stored state can be outdated, as after a new release. The address alone is then enough.
        await (restoreState ? restoreState().catch(openAddress) : openAddress());
      } catch (error) {
        showNotice(messageOf(error));
        this.onLinkError(messageOf(error));
      }
      this.address.accept(href);
      // The first link is left as it was typed, so that a bad one can be corrected.
      if (!isFirst || restoreState) this.writeAddress();
    });
  }

  private async restoreTab(state: TabState): Promise<void> {
    this.shareChoices = state.shareChoices;
    this.engine.library.storeScope = state.storeScope;
    this.navigateTo(state.location, await this.findPage(state.location.lessonKeys), false, () => {
      this.sessions.restore(state);
    });
  }

  /** After Back or Forward. Work done since the entry was left stays, unless another link has replaced it. */
  private async returnToEntry({ location, sessions }: TabState): Promise<void> {
    this.navigateTo(location, await this.findPage(location.lessonKeys), false, () => {
      const stored = sessions[location.sessionKey];
      const isSameLink = isSameScene(stored?.start, this.sessions.getState(location.sessionKey)?.start);
      this.sessions.open(location.sessionKey, isSameLink ? undefined : stored);
    });
  }

  private async openLink(pairs: Pairs, addsEntry: boolean): Promise<void> {
    if (pairs.length > MAX_KEYS) throw new Error("This link cannot be opened. A scene may have at most 1,000 keys.");
    const lessonKeys = pairs.filter(([key]) => isLessonKey(key));
    const sceneKeys = pairs.filter(([key]) => !isLessonKey(key));
    const page = await this.findPage(lessonKeys);
    // A link with a version holds a whole scene. Without one, its keys change the step's.
    const isWholeScene = sceneKeys.some(([key]) => key === "v");
    const edits = page?.scene && !isWholeScene ? [...page.scene, ...sceneKeys] : sceneKeys;
    const { error } = this.engine.call("check", { edits, working: false });
    if (error !== undefined) throw new Error(`This link cannot be opened. ${error}`);

    const { lesson = "", step = "1" } = Object.fromEntries(lessonKeys);
    const location = page?.scene
      ? { sessionKey: `${lesson}/${String(Number(step))}`, lessonKeys }
      : { ...(sceneKeys.length === 0 && page ? this.getLabLocation() : MAIN_LOCATION), lessonKeys };
    this.navigateTo(location, page, addsEntry, () => {
      const hasWork = this.sessions.open(location.sessionKey);
      if (!isWholeScene) this.sessions.restrictMainSession(sceneKeys);
      if (page && hasWork && sceneKeys.length === 0) return;
      this.engine.call("load", { edits, start: page?.scene && isWholeScene ? page.scene : edits, working: false });
      if (!hasWork) this.engine.call("forgetHistory", { working: false });
    });
  }

  private readonly getExploreScene = (): Pairs =>
    makeExploreScene(this.engine, this.sessions.findScene(MAIN_SESSION, Object.fromEntries(this.engine.link).lab));

  private readonly explore = (): void => {
    const edits = this.getExploreScene();
    const location = {
      sessionKey: `explore/${this.location.sessionKey}`,
      lessonKeys: [],
      returnKeys: this.location.lessonKeys,
    };
    this.navigateTo(location, null, true, () => {
      // An earlier exploration continues, unless the step's scene has changed since. Undo then returns to it.
      const earlierStart = this.sessions.getState(location.sessionKey)?.start;
      this.sessions.open(location.sessionKey);
      if (!isSameScene(earlierStart, edits)) this.engine.call("load", { edits, start: edits, working: false });
      if (!earlierStart) this.engine.call("forgetHistory", { working: false });
    });
  };

  private readonly closeLessons = (): void => {
    const location = this.getLabLocation();
    this.navigateTo(location, null, true, () => this.sessions.open(location.sessionKey));
  };

  private readonly leaveExploration = (): void => {
    this.navigateTo(MAIN_LOCATION, null, true, () => this.sessions.open(MAIN_SESSION));
  };
}
