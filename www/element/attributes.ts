// What the element's attributes mean.
import type { Checked, Choice } from "#wasm";
import type { Core } from "../engine/host.js";
import { SHAPING } from "../engine/shaping.js";

/** These decide what is read, and how. */
export const READING = [
  "src",
  "log",
  "baseline",
  "baseline-log",
  "hide",
  "n",
  "ends",
  "repair",
  "pattern",
  "names",
  "list",
  "timeline",
];
export const ATTRIBUTES = [...new Set([...READING, ...SHAPING, "mode", "step", "editable", "theme", "page"])];

export interface Showing {
  mode: "chart" | "steps" | "quiz";
  step: number;
  isEditable: boolean;
  isListStated: boolean;
  /** The address of the full page, or nothing. */
  page: string;
}

export function showingOf(element: Element): Showing {
  const mode = element.getAttribute("mode");
  return {
    mode: mode === "steps" || mode === "quiz" ? mode : "chart",
    step: Number.parseInt(element.getAttribute("step") ?? "", 10) || 0,
    isEditable: flag(element, "editable") ?? false,
    isListStated: element.hasAttribute("list"),
    page: element.getAttribute("page")?.split("#")[0] ?? "",
  };
}

/** Present means on, as in HTML. Frameworks write `"false"`, so that means off. */
export function flag(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  return value === null ? undefined : value !== "false";
}

/** A choice as its attributes are written in HTML. */
export function spelt({ pattern, ends }: Choice): string {
  const quoted = pattern?.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return [quoted && `pattern="${quoted}"`, ends && `ends="${ends}"`].filter(Boolean).join(" ");
}

export const checkAttributes = (element: Element, engine: Core): Checked =>
  engine.checkAttributes([...element.attributes].flatMap(({ name, value }) => [name, value]));
