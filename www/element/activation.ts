// What the small script and the element have in common: which figures wait, and what a reader did to their pictures.

export const FENCE =
  ".language-exclusive-time, .highlight-exclusive-time, pre[lang=exclusive-time], pre.exclusive-time";

/** In pixels from the picture's left edge and from the top of its `part`, such as "chart" or "row 2". */
export interface Click {
  part: string | null;
  x: number;
  y: number;
}

/** A reader's request for a live figure, and what they have done to its picture since. */
export interface Activation {
  requested: Promise<void>;
  clicks: Click[];
  keys: KeyboardEvent[];
}

/** The small script sets this. It gives nothing for an element that has no picture to show meanwhile. */
export const page = globalThis as { exclusiveTimeActivation?(element: Element): Activation | undefined };

/** The child of an element that is its picture or holds it. */
export function pictureOf(element: Element): HTMLElement | undefined {
  const isPicture = (child: Element): boolean => child.matches("svg, img") || child.querySelector("svg, img") !== null;
  return element.matches("[src], [log]") ? ([...element.children].find(isPicture) as HTMLElement) : undefined;
}
