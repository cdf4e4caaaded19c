// Builds elements. Text is only ever added as text, so nothing from a log can become markup.

type Listener = (event: never) => void;
type Attributes = Record<string, string | number | boolean | undefined | Listener>;
export type Child = Node | string | false | null | undefined;

/** `h("p.note", { hidden: true, onclick })` makes a `p` of class `note`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag as Tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(
  label: Child,
  onclick: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function select<Value extends string>(
  label: string,
  options: Record<Value, string>,
  onchange: (value: Value) => void,
): HTMLSelectElement {
  const choices = Object.entries<string>(options).map(([value, text]) => h("option", { value }, text));
  const element = h("select", { "aria-label": label, onchange: () => onchange(element.value as Value) }, ...choices);
  return element;
}

export function copyButton(label: string, text: () => string | Promise<string>): HTMLButtonElement {
  const element = button(label, async () => {
    element.textContent = (await copy(await text())) ? "Copied" : "Could not copy";
    setTimeout(() => fill(element, label), 1500);
  });
  return element;
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export const COLOURS = 8;
/** The class that sets `--c` to a function's colour. */
export const colourOf = (id: number): string => `c${id % COLOURS}`;
export const swatch = (id: number): HTMLElement => h(`span.swatch.${colourOf(id)}`);

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Scrolls one box, and never the page around it, until a child shows. */
export function scrollTo(box: Element, child: Element): void {
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.top + 20 > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
}

/** Browsers cap an element's height. Taller content scrolls faster than its scroll bar instead. */
export const TALLEST = 8_000_000;
