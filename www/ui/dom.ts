// Scrolling and focus.

/** Scrolls one box, and never the page around it, until a child shows. */
export function scrollInto(box: Element | null, child: Element | null | undefined): void {
  if (!box || !child) return;
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom)
    box.scrollTop += inner.top - outer.top - outer.height / 3;
}

/** Browsers cap an element's height. Taller content scrolls faster than its scroll bar instead. */
export const TALLEST = 8_000_000;

/** Once what is being rendered is there. */
export const focusSoon = (selector: string): unknown =>
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
