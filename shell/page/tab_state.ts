// What a reload must keep beyond the scene in the address. It is stored in the browser's history entry, so it
// belongs to one tab or frame, and no page of another origin can read it.
import type { Pairs, SavedState } from "./protocol.ts";

/** Where the page is. */
export interface PageLocation {
  /** The key of the open scenes in SceneSessions. */
  sessionKey: string;
  /** The keys in the address that name the open lesson. */
  lessonKeys: Pairs;
  /** The step that "Explore from here" left. */
  returnKeys?: Pairs;
}

/** The value that a teacher ticked in Share for one restriction, and the scene's own value at that time. */
export type ShareChoices = Record<string, { ticked: string; inScene: string } | undefined>;

export interface TabState {
  /** Unique to one write of the history entry. */
  id: string;
  frameKey: string;
  location: PageLocation;
  sessions: Record<string, SavedState | undefined>;
  shareChoices: ShareChoices;
  /** As `storeScope` of Library. */
  storeScope: string;
}

// Two cases leave the history entry behind. Its writes are rate-limited, so a reload can come before the last
// one. And a frame starts again with an empty history when its host page is reloaded or moves it. The state
// then waits in sessionStorage: a page's under the id of its entry's state, and a frame's under `frameKey`.
const UNLOADED_STATES_ITEM = "svdlab-unloaded-states";
const MAX_UNLOADED_STATES = 32;
const isFrame = window.parent !== window;

/** Identifies a frame by its name and the address that its host gave it. <svd-lab> names its frame. */
export const frameKey = readEntryState()?.frameKey ?? `${window.name} ${location.href}`;

type UnloadedStates = [key: string, state: TabState][];

export function readEntryState(): TabState | null {
  const state = history.state as Partial<TabState> | null;
  return state?.sessions ? (state as TabState) : null;
}

/** Stores `state` for this page, or removes its stored state if that is null. Returns the previous one. */
function exchangeUnloadedState(state: TabState | null): TabState | null {
  const key = isFrame ? frameKey : readEntryState()?.id;
  if (key === undefined) return null;
  try {
    const stored = JSON.parse(sessionStorage.getItem(UNLOADED_STATES_ITEM) ?? "[]") as UnloadedStates;
    const others = stored.filter(([storedKey]) => storedKey !== key);
    if (state) others.push([key, state]);
    sessionStorage.setItem(UNLOADED_STATES_ITEM, JSON.stringify(others.slice(-MAX_UNLOADED_STATES)));
    return stored.find(([storedKey]) => storedKey === key)?.[1] ?? null;
  } catch {
    // Where storage is denied, the history entry or the element still restores the open scene.
    return null;
  }
}

/** Call this when the page is unloaded. `isEntryOutdated` says that the history entry lacks the last change. */
export function storeStateOnUnload(state: TabState, isEntryOutdated: boolean): void {
  if (isEntryOutdated || (isFrame && readEntryState())) exchangeUnloadedState(state);
}

/** The state from before a reload or a move, if any. */
export function takeInitialState(): TabState | null {
  return exchangeUnloadedState(null) ?? readEntryState();
}
