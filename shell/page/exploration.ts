// "Explore from here": the scene of a lesson's step in the full lab, and the way back.
import type { Scene } from "../api.ts";
import { fragmentOf } from "./address.ts";
import { button, byId, element } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Pairs, ParamSchema, SavedState } from "./protocol.ts";

/** Whether the page's own link (`mainState`) lets students use the open lab outside a lesson. */
export function canExplore(engine: Engine, mainState: SavedState | undefined): boolean {
  const { lab } = engine.ask("get") as Scene;
  const { labs = "all" } = Object.fromEntries(mainState?.steps[mainState.position]?.[0] ?? []);
  const isLinkLab = Object.fromEntries(mainState?.start ?? []).lab === Object.fromEntries(engine.link).lab;
  return isLinkLab || labs === "all" || labs.split(",").includes(String(lab));
}

/** The open scene, with the restrictions of the page's own link (`mainScene`) in place of the step's. */
export function makeExploreScene(engine: Engine, mainScene: Pairs = []): Pairs {
  const restrictionKeys = (engine.ask("schema") as ParamSchema[])
    .filter((param) => param.isRestriction)
    .map(({ key }) => key);
  return [
    ...engine.link.filter(([key]) => !restrictionKeys.includes(key)),
    ...mainScene.filter(([key]) => restrictionKeys.includes(key)),
  ];
}

/** A link that runs `follow` when it is clicked, and gives the scene from `getScene` to a new tab. */
export function makeLiveLink(text: string, getScene: () => Pairs, follow: () => void): HTMLAnchorElement {
  const link = element("a", { href: "#" }, text);
  const updateHref = (): void => {
    link.href = `#${fragmentOf(getScene())}`;
  };
  link.onpointerenter = link.onfocus = updateHref;
  link.onclick = (event) => {
    updateHref();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  updateHref();
  return link;
}

/** Shows the way back to the step that `returnKeys` name, or hides it if they are undefined. */
export function showReturnBar(returnKeys: Pairs | undefined, leaveLessons: () => void): void {
  const bar = byId("return");
  bar.hidden = !returnKeys;
  document.body.classList.toggle("exploring", !bar.hidden);
  if (!returnKeys) return;
  const link = element("a", { href: `#${fragmentOf(returnKeys)}` }, "Back to the lesson");
  const isAlone = returnKeys.some(([key, value]) => key === "alone" && value !== "false");
  bar.replaceChildren(link, ...(isAlone ? [] : [button("Leave the lessons", leaveLessons)]));
}
