// What an author has written on the element that would otherwise be ignored in silence.
import type { Core } from "../engine/host.js";
import { ATTRIBUTES } from "./attributes.js";

/** Holds what is wrong with a fenced block's line that was meant as options. */
export const UNREAD = "data-unread";

const FLAG = ["true", "false"];
const CHOICES = {
  mode: ["chart", "steps", "quiz"],
  theme: ["auto", "light", "dark"],
  editable: FLAG,
  repair: FLAG,
  timeline: FLAG,
};
/** Those that any element may have and that are no property of it, and those that site generators leave behind. */
const GENERAL = /^(class|is|exportparts|item.*|xmlns|markdown|key|ref|.*[^a-z].*)$/;
const COLOURS = ["background", "text", ...Array.from({ length: 10 }, (_, at) => `color-${at}`)];

/** A sentence for each. */
export function mistakesIn(element: Element, { noOption }: Core): string[] {
  const [unread, step, style] = [element.getAttribute(UNREAD), element.getAttribute("step"), getComputedStyle(element)];
  const mistakes = unread ? [unread] : [];
  for (const name of element.getAttributeNames())
    if (!ATTRIBUTES.includes(name) && !GENERAL.test(name) && !isProperty(name))
      mistakes.push(noOption(name, ATTRIBUTES));
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = element.getAttribute(name);
    if (value && value !== name && !choices.includes(value))
      mistakes.push(`${name}: "${value}" is none of ${choices.join(", ")}.`);
  }
  if (step && !/^\s*\d+\s*$/.test(step)) mistakes.push(`step: "${step}" is no whole number.`);
  for (const name of COLOURS.map((colour) => `--exclusive-time-${colour}`)) {
    const value = style.getPropertyValue(name).trim();
    // A function may be one that only newer browsers know.
    if (/^#?\w+$/.test(value) && !CSS.supports("color", value)) mistakes.push(`${name}: "${value}" is no colour.`);
  }
  return mistakes;
}

function isProperty(attribute: string): boolean {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === attribute) return true;
  return false;
}
