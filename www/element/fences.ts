// Turns fenced code blocks of the language `exclusive-time` into elements, now and after client-side navigation.
// A block is hidden rather than replaced, since a framework may own it.
import { ATTRIBUTES, UNREAD } from "./attributes.js";
import { logIn } from "./markup.js";

const FENCE = ".language-exclusive-time, .highlight-exclusive-time, pre[lang=exclusive-time], pre.exclusive-time";
const NAME = `(?:${ATTRIBUTES.join("|")})`;
/** `editable`, `mode=steps` or `pattern="{time} {event} {name}"`. A quoted value may hold quotes itself. */
const OPTION = RegExp(`\\s*(${NAME})(?:="(.*?)"|=(\\S+))?(?=\\s+${NAME}\\b|\\s*$)`, "gy");
const MEANT_AS_OPTIONS = RegExp(`^#\\s*(?:${NAME}\\s+)*[a-z]+=`);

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

/** Generators drop what follows the language's name, so options go on the first lines: `# mode=steps editable`. */
function elementFor(text: string): Element {
  const [element, lines] = [document.createElement("exclusive-time"), text.split("\n")];
  // Any other line is part of the log.
  while (/^#\s*\S/.test(lines[0] ?? "") && !lines[0].slice(1).replace(OPTION, "").trim()) {
    const [line] = lines.splice(0, 1);
    for (const [, name, quoted, bare] of line.slice(1).matchAll(OPTION))
      element.setAttribute(name, quoted ?? bare ?? "");
  }
  if (MEANT_AS_OPTIONS.test(lines[0] ?? "")) element.setAttribute(UNREAD, lines[0]);
  element.appendChild(document.createElement("pre")).textContent = lines.join("\n");
  return element;
}
