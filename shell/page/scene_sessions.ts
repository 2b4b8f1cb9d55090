// A session is a set of scenes, one for each lab, with its own undo history, restrictions and Reset. The page's
// link has one, and so has each lesson step and each exploration of a step. The engine holds the open session,
// and this class all others.
import type { Engine } from "./engine.ts";
import type { Pairs, SavedState } from "./protocol.ts";
import type { TabState } from "./tab_state.ts";

export const MAIN_SESSION = "main";
// The restrictions whose values are valid in every lab.
const PAGE_RESTRICTIONS = ["labs", "controls", "lock"];

export class SceneSessions {
  private readonly engine: Engine;
  private closed: TabState["sessions"] = {};
  private openKey = MAIN_SESSION;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Undefined for a session that has never been open. It has no undo history if it is the open one. */
  getState(key: string): SavedState | undefined {
    return key === this.openKey
      ? (this.engine.ask("save", { includesHistory: false }) as SavedState)
      : this.closed[key];
  }

  /** The scene of the lab `labKey` in the session `key`, as a link has it. A link omits the first lab's key. */
  findScene(key: string, labKey: string | undefined): Pairs | undefined {
    const state = this.getState(key);
    const getLabKey = (scene: Pairs): string | undefined => Object.fromEntries(scene).lab;
    const scenes = state?.steps[state.position];
    return scenes?.find((scene) => getLabKey(scene) === labKey) ?? scenes?.find((scene) => !getLabKey(scene));
  }

  /** Restrictions that a teacher adds during a lesson also hold outside it. Ignores the other keys of `edits`. */
  restrictMainSession(edits: [key: string, value: string | null][]): void {
    const restrictions = edits.filter(([key]) => PAGE_RESTRICTIONS.includes(key));
    const { openKey } = this;
    if (restrictions.length === 0 || openKey === MAIN_SESSION) return;
    this.open(MAIN_SESSION);
    this.engine.call("set", { edits: restrictions, working: false });
    this.open(openKey);
  }

  /** Opens the session `key`, in `state` if one is given. Returns false if it is new, and so has default scenes. */
  open(key: string, state?: SavedState): boolean {
    if (key === this.openKey && !state) return true;
    const saved = state ?? this.closed[key];
    const previous = this.engine.ask("save", { includesHistory: true }) as SavedState;
    // The caller starts the work, once it has made its own changes to the scene.
    const { error } = this.engine.call("restore", { saved: saved ?? null, working: false });
    if (error !== undefined) throw new Error(error);
    this.closed[this.openKey] = previous;
    this.openKey = key;
    return saved !== undefined;
  }

  /** Every session, without its undo history. */
  serialize(): TabState["sessions"] {
    const entries = [...new Set([...Object.keys(this.closed), this.openKey])].map((key) => {
      const state = this.getState(key);
      return [
        key,
        state && { ...state, steps: state.steps.slice(state.position, state.position + 1), position: 0 },
      ] as const;
    });
    return Object.fromEntries(entries);
  }

  restore({ sessions, location: { sessionKey } }: TabState): void {
    this.open(sessionKey, sessions[sessionKey]);
    this.closed = { ...sessions };
  }
}
