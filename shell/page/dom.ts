/** Makes an element. Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, text);
}

/** A modal dialog that takes itself away when it is closed. */
export function showDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const close = button("Close", () => {
    dialog.close();
  });
  const dialog = element(
    "dialog",
    { ariaLabel: title },
    element("header", {}, element("h2", {}, title), close),
    ...content,
  );
  dialog.onclose = () => {
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
