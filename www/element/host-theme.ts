// Tells whether the page around an element is light or dark, whichever way its switch works.
import { lightnessOf } from "../ui/colour.js";

const SWITCHES = ["data-theme", "data-md-color-scheme", "data-bs-theme", "data-color-mode", "data-mode", "class"];
const DARK = /(^|\s)(dark|slate|dark-mode|dark-theme|theme-dark)(\s|$)/;
const LIGHT = /(^|\s)(light|light-mode|light-theme|theme-light)(\s|$)/;
const SYSTEM = "(prefers-color-scheme: dark)";

function ancestors(element: Element): Element[] {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return parent ? [parent, ...ancestors(parent)] : [];
}

/** The nearest evidence wins: a switch's own attribute, then a painted background. The system has the last word. */
export function isHostDark(element: Element): boolean {
  for (const ancestor of ancestors(element)) {
    const values = SWITCHES.map((name) => ancestor.getAttribute(name) ?? "").join(" ");
    if (DARK.test(values) || LIGHT.test(values)) return DARK.test(values);
    const lightness = lightnessOf(getComputedStyle(ancestor).backgroundColor);
    if (lightness !== undefined) return lightness < 0.5;
  }
  const scheme = getComputedStyle(element).colorScheme;
  return scheme.includes("dark") === scheme.includes("light") ? matchMedia(SYSTEM).matches : scheme.includes("dark");
}

/** Calls `onChange` whenever the answer may have changed, until `signal` aborts. */
export function watchHostTheme(element: Element, onChange: () => void, signal: AbortSignal): void {
  const [observer, around] = [new MutationObserver(onChange), ancestors(element)];
  for (const ancestor of around) observer.observe(ancestor, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia(SYSTEM).addEventListener("change", onChange, { signal });
  // A background that fades has its new colour only at the end, and a swapped style sheet once it has loaded.
  const onLateChange = ({ target }: Event): unknown =>
    (around.includes(target as Element) || target instanceof HTMLLinkElement) && onChange();
  for (const type of ["transitionend", "load"])
    document.addEventListener(type, onLateChange, { capture: true, signal });
}
