// The real HTML element for each kind of twin. Its box takes the pointer, and its control the keyboard.
import { element } from "./dom.ts";
import type { Twin } from "./protocol.ts";

export interface TwinElement {
  box: HTMLElement;
  /** Where the twins inside it go. */
  inside?: HTMLElement;
  update: (twin: Twin) => void;
}

/** Passes input to the widget, and draws at once. */
export type Give = (input: string) => void;

function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

function pushButton(role: string, give: Give): TwinElement {
  const box = element("button", { type: "button" });
  box.onclick = () => {
    if (box.ariaDisabled !== "true") give("");
  };
  return {
    box,
    update(twin) {
      setText(box, twin.label);
      // Not `disabled`, which would throw away the focus of a button that has just done its last.
      box.ariaDisabled = twin.disabled ? "true" : null;
      if (role === "toggle") box.ariaPressed = twin.value;
      if (role === "disclosure") box.ariaExpanded = twin.value;
    },
  };
}

function tickable(type: string, give: Give): TwinElement {
  const box = element("input", { type });
  let checked = false;
  box.onclick = () => {
    give("");
    // The scene decides, and it may have refused.
    setTimeout(() => (box.checked = checked));
  };
  return {
    box,
    update(twin) {
      box.name = type === "radio" ? twin.parent : "";
      box.ariaLabel = twin.label;
      box.checked = checked = twin.value === "true";
      box.disabled = twin.disabled;
    },
  };
}

function slider(give: Give): TwinElement {
  const range = element("input", { type: "range" });
  range.oninput = () => {
    give(range.value);
  };
  return {
    box: element("div", {}, range),
    update(twin) {
      Object.assign(range, {
        min: twin.min,
        max: twin.max,
        step: twin.step,
        value: twin.value,
        disabled: twin.disabled,
      });
      range.ariaLabel = twin.label;
      range.ariaValueText = twin.spokenValue;
    },
  };
}

function field(give: Give): TwinElement {
  const box = element("input", { type: "text", autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
  let value = "";
  let typing = false;
  box.oninput = () => (typing = true);
  box.onfocus = () => {
    box.select();
  };
  box.onchange = () => {
    typing = false;
    give(box.value);
    box.value = value;
  };
  box.onblur = () => {
    typing = false;
    box.value = value;
  };
  box.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    typing = false;
    box.value = value;
  };
  return {
    box,
    update(twin) {
      value = twin.value;
      if (!typing && box.value !== value) box.value = value;
      // A phone's keypad for decimals has no minus.
      box.inputMode = twin.min < 0 ? "text" : "decimal";
      box.ariaLabel = twin.label;
      box.disabled = twin.disabled;
    },
  };
}

function surface(role: string): TwinElement {
  const spoken = element("span", { role: "status" });
  const box =
    role === "picture" ? element("div", { role: "application", tabIndex: 0 }, spoken) : element("div", { role: "img" });
  if (role === "picture") {
    box.ariaRoleDescription = "picture";
    box.setAttribute("aria-describedby", "picture-keys");
  }
  return {
    box,
    update(twin) {
      box.ariaLabel = twin.label;
      box.classList.toggle("tool", twin.value === "tool");
      setText(spoken, document.activeElement === box ? twin.spokenValue : "");
    },
  };
}

function scroller(give: Give): TwinElement {
  const inside = element("div", { className: "content" });
  const box = element("section", {}, inside);
  box.onscroll = () => {
    give(String(box.scrollTop));
  };
  return {
    box,
    inside,
    update(twin) {
      box.ariaLabel = twin.label;
      inside.style.height = `${String(Math.floor(twin.max))}px`;
    },
  };
}

function group(): TwinElement {
  const box = element("div", { role: "radiogroup" });
  return { box, inside: box, update: (twin) => (box.ariaLabel = twin.label) };
}

function text(role: string): TwinElement {
  const box = element(role === "heading" ? "h2" : "p", role === "status" ? { role } : {});
  return {
    box,
    update(twin) {
      setText(box, twin.label);
    },
  };
}

export function makeTwinElement(role: string, give: Give): TwinElement {
  if (role === "button" || role === "toggle" || role === "disclosure") return pushButton(role, give);
  if (role === "radio" || role === "checkbox") return tickable(role, give);
  if (role === "slider") return slider(give);
  if (role === "field") return field(give);
  if (role === "picture" || role === "plot") return surface(role);
  if (role === "scroll") return scroller(give);
  return role === "group" ? group() : text(role);
}
