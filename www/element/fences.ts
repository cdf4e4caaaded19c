// Turns fenced code blocks of the language `exclusive-time` into elements, now and after client-side navigation.
// A block is hidden rather than replaced, since a framework may own it.
import type { Core } from "../engine/host.js";
import { core } from "../engine/load.js";
import { FENCE } from "./activation.js";
import { UNREAD } from "./attributes.js";
import { logIn } from "./markup.js";

const shown = new Map<Element, { text: string; element: Element }>();

export function upgradeFences(): void {
  new MutationObserver(update).observe(document, { childList: true, subtree: true });
  new MutationObserver(update).observe(document.documentElement, { attributeFilter: ["data-has-hydrated"] });
  document.addEventListener("readystatechange", update);
  update();
}

function update(): void {
  // Docusaurus must find the page as its server wrote it.
  if (document.readyState === "loading" || document.documentElement.dataset.hasHydrated === "false") return;
  for (const [fence, { text, element }] of shown) {
    if (fence.isConnected && textIn(fence) === text) continue;
    element.remove();
    shown.delete(fence);
  }
  for (const fence of document.querySelectorAll<HTMLElement>(FENCE)) {
    if (shown.has(fence) || fence.parentElement?.closest(`${FENCE}, exclusive-time`)) continue;
    const [block, text] = [fence.closest("pre") ?? fence, textIn(fence)];
    const element = elementFor(text);
    shown.set(fence, { text, element });
    block.after(element);
    block.style.display = "none";
  }
}

const textIn = (fence: Element): string => logIn(fence.querySelector("code") ?? fence);

/** The element is there at once, for the site's own scripts. Its options follow before it has read anything. */
function elementFor(text: string): Element {
  const element = document.createElement("exclusive-time");
  const content = Object.assign(element.appendChild(document.createElement("pre")), { textContent: text });
  const setOptions = ({ readFence }: Core): void => {
    const { options, mistake } = readFence(text);
    const { log = "", ...others } = Object.fromEntries(options);
    for (const [name, value] of Object.entries(others)) element.setAttribute(name, value);
    if (mistake) element.setAttribute(UNREAD, mistake);
    content.textContent = log;
  };
  // Where there can be no engine, the element says so.
  core().then(setOptions, () => {});
  return element;
}
