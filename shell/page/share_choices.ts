// The part of Share in which a teacher chooses what students see and what is locked.
import type { Scene } from "../api.ts";
import { button, element } from "./dom.ts";
import type { Pairs, ParamSchema } from "./protocol.ts";
import type { ShareChoices } from "./tab_state.ts";

export interface Choices {
  element: HTMLElement;
  /** The scene with these choices in place of its own. */
  apply: (scene: Pairs) => Pairs;
}

/** One checkbox, which stands for `names` in the list. */
interface Option {
  names: string[];
  label: string;
}

const makeOption = ({ key, label }: ParamSchema): Option => ({ names: [key], label });

function listOptions(param: ParamSchema, schema: ParamSchema[], listed: string[]): Option[] {
  const options = param.choices.map(([value, label]) => ({ names: [value], label }));
  if (param.key !== "controls" && param.key !== "lock") return options;
  // These two lists hold in every lab. A listed key always has a checkbox, or it would be dropped.
  const otherKeys = schema.filter((each) => each.isOfOtherLab && each.hasControl).map(({ key }) => key);
  const listsAllOthers = otherKeys.every((key) => listed.includes(key));
  const settings = schema.filter(({ key, hasControl }) =>
    otherKeys.includes(key) ? listed.includes(key) && !listsAllOthers : hasControl || listed.includes(key),
  );
  const names = otherKeys.filter((key) => !settings.some((setting) => setting.key === key));
  return [...options, ...settings.map(makeOption), { names, label: "Those of the other labs" }];
}

function makeFieldset(
  param: ParamSchema,
  schema: ParamSchema[],
  value: string,
  onChange: (value: string) => void,
): HTMLFieldSetElement {
  const listed = value.split(",");
  const options = listOptions(param, schema, listed);
  const readBoxes = (): void => {
    const ticked = options.filter((_option, index) => boxes[index]?.checked);
    const names = ticked.flatMap((option) => option.names);
    // `lock=all` does not cover a setting without a control, such as the view.
    const needsList = schema.some(({ key, hasControl }) => !hasControl && names.includes(key) && param.key === "lock");
    onChange(ticked.length === options.length && !needsList ? "all" : names.join(",") || "none");
  };
  const boxes = options.map(({ names }) =>
    element("input", {
      type: "checkbox",
      checked: value === "all" || names.every((name) => listed.includes(name)),
      onchange: readBoxes,
    }),
  );
  const tickAll = (checked: boolean) => (): void => {
    for (const box of boxes) box.checked = checked;
    readBoxes();
  };
  return element(
    "fieldset",
    { name: param.key },
    element("legend", {}, param.label),
    element("div", { className: "row" }, button("All", tickAll(true)), button("None", tickAll(false))),
    element(
      "div",
      { className: "ticks" },
      ...boxes.map((box, index) => element("label", {}, box, options[index]?.label ?? "")),
    ),
  );
}

/** Reads and updates `remembered`. A choice is kept until the scene's own value of that restriction changes. */
export function shareChoices(
  schema: ParamSchema[],
  values: Scene,
  remembered: ShareChoices,
  onChange: () => void,
): Choices {
  const restrictions = schema.filter((param) => param.isRestriction && !param.isOfOtherLab);
  const getId = ({ key }: ParamSchema): string => `${String(values.lab)}/${key}`;
  const getValue = (param: ParamSchema): string => {
    const inScene = String(values[param.key]);
    const choice = remembered[getId(param)];
    return choice?.inScene === inScene ? choice.ticked : inScene;
  };
  const fieldsets = restrictions.map((param) =>
    makeFieldset(param, schema, getValue(param), (ticked) => {
      remembered[getId(param)] = { ticked, inScene: String(values[param.key]) };
      onChange();
    }),
  );
  // Unfolded if the links differ from the open scene, so that a remembered choice is not overlooked.
  const open = restrictions.some((param) => getValue(param) !== values[param.key]);
  return {
    element: element(
      "details",
      { open },
      element("summary", {}, "Choose what students see and can change"),
      ...fieldsets,
    ),
    apply: (scene) => [
      ...scene.filter(([key]) => !restrictions.some((param) => param.key === key)),
      ...restrictions
        .filter((param) => getValue(param) !== param.initial)
        .map((param): Pairs[number] => [param.key, getValue(param)]),
    ],
  };
}
