// Turns fenced code blocks of the language `exclusive-time` into elements, now and after client-side navigation.
import { READING, SHOWING } from "./attributes.js";

const FENCE = ".language-exclusive-time, .highlight-exclusive-time, pre[lang=exclusive-time], pre.exclusive-time";
const OPTION = /([a-z]+)(?:=(?:"([^"]*)"|(\S+)))?/g;

const upgraded = new WeakSet<Element>();

export function upgradeFences(): void {
  const upgradeAll = (): void => {
    if (document.readyState === "loading") return;
    for (const fence of document.querySelectorAll<HTMLElement>(FENCE)) {
      if (!upgraded.has(fence) && !fence.parentElement?.closest(`${FENCE}, exclusive-time`)) upgrade(fence);
    }
  };
  new MutationObserver(upgradeAll).observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", upgradeAll);
  upgradeAll();
}

function upgrade(fence: HTMLElement): void {
  upgraded.add(fence);
  const block = fence.closest("pre") ?? fence;
  const element = document.createElement("exclusive-time");
  const [first, ...rest] = (fence.querySelector("code") ?? fence).textContent.split("\n");
  // Generators drop what follows the language's name, so options go on a first line: `# mode=steps editable`.
  const options = first.startsWith("#") ? [...first.matchAll(OPTION)] : [];
  const hasOptions = options.length > 0 && options.every(([, name]) => [...READING, ...SHOWING].includes(name));
  for (const [, name, quoted, bare] of hasOptions ? options : []) element.setAttribute(name, quoted ?? bare ?? "");
  element.appendChild(document.createElement("pre")).textContent = (hasOptions ? rest : [first, ...rest]).join("\n");
  block.after(element);
  block.style.display = "none";
}
