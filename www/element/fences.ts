// Turns fenced code blocks of the language `exclusive-time` into elements, now and after client-side navigation.
// A block is hidden rather than replaced, since a framework may own it.
import { READING, SHOWING } from "./attributes.js";
import { logIn } from "./markup.js";

const FENCE = ".language-exclusive-time, .highlight-exclusive-time, pre[lang=exclusive-time], pre.exclusive-time";
const NAME = `(?:${[...READING, ...SHOWING].join("|")})`;
/** `editable`, `mode=steps` or `pattern="{time} {event} {name}"`. A quoted value may hold quotes itself. */
const OPTION = RegExp(`\\s*(${NAME})(?:="(.*?)"|=(\\S+))?(?=\\s+${NAME}\\b|\\s*$)`, "gy");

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

/** Generators drop what follows the language's name, so options go on a first line: `# mode=steps editable`. */
function elementFor(text: string): Element {
  const [line, words] = text.match(/^#(.*)\n?/) ?? ["", ""];
  // Any other first line is part of the log.
  const options = words.replace(OPTION, "").trim() ? [] : [...words.matchAll(OPTION)];
  const element = document.createElement("exclusive-time");
  for (const [, name, quoted, bare] of options) element.setAttribute(name, quoted ?? bare ?? "");
  element.appendChild(document.createElement("pre")).textContent = options.length ? text.slice(line.length) : text;
  return element;
}
