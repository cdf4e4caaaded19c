// Messages about the page rather than the log, menus, and dialogs.
import { button, type Child, fill, h } from "../view/dom.js";

export interface Action {
  label: string;
  act(): void;
}

export const toasts = h("div.toasts", { "aria-live": "polite" });
let timer = 0;

/** One at a time. An error stays until it is closed, or until {@link clearError}. */
export function toast(message: string, { isError = false, action }: { isError?: boolean; action?: Action } = {}): void {
  const act = (): void => {
    clearToast();
    action?.act();
  };
  const close = button("×", clearToast, { "aria-label": "Dismiss" });
  fill(
    toasts,
    h(
      isError ? "div.toast.error" : "div.toast",
      {},
      h("p.grow", {}, message),
      action && button(action.label, act),
      close,
    ),
  );
  clearTimeout(timer);
  if (!isError) timer = window.setTimeout(clearToast, action ? 20_000 : 5000);
}

/** An error about one log must not linger over the next. */
export function clearError(): void {
  toasts.querySelector(".error")?.remove();
}

function clearToast(): void {
  fill(toasts);
}

export function menu(label: string, items: Record<string, () => void>): HTMLElement {
  const setOpen = (isOpen: boolean): void => {
    list.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
    list.style.translate = "";
    const { left, right } = list.getBoundingClientRect();
    list.style.translate = `${Math.max(8 - left, Math.min(0, document.documentElement.clientWidth - 8 - right))}px`;
  };
  const close = (): void => {
    setOpen(false);
    opener.focus();
  };
  const choose = (act: () => void) => (): void => {
    close();
    act();
  };
  const buttons = Object.entries(items).map(([text, act]) => button(text, choose(act)));
  const list = h("div.menu-list", { hidden: true }, ...buttons);
  const opener = button(label, () => setOpen(Boolean(list.hidden)), { "aria-expanded": "false", class: "opener" });
  const onkeydown = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!by) return;
    event.preventDefault();
    setOpen(true);
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + by) % buttons.length)?.focus();
  };
  const element = h("div.menu", { onkeydown }, opener, list);
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => list.hidden || element.contains(target as Node) || setOpen(false));
  }
  return element;
}

export function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const heading = h(
    "div.controls",
    {},
    h("h2.grow", {}, title),
    button("Close", () => dialog.close()),
  );
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div.stack", {}, heading, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
