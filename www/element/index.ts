// `exclusive-time/element`: defines the element and turns fenced blocks into it. Where there is no DOM, as in
// server-side rendering, it does nothing.
import type { Report } from "../report.js";
import { defineElement } from "./element.js";
import { upgradeFences } from "./fences.js";

/** `<exclusive-time>`. Its attributes are described in docs/embedding.md. */
export interface ExclusiveTimeElement extends HTMLElement {
  /** The log. Setting it overrides the attributes `src` and `log`, and the element's text; setting `null` goes back to them. */
  get log(): string;
  set log(log: string | readonly string[] | Uint8Array | Blob | ReadableStream<Uint8Array> | null);
  /** The report of the log on show, or `null` before there is one. */
  readonly report: Report | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "exclusive-time": ExclusiveTimeElement;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("exclusive-time")) {
  defineElement();
  upgradeFences();
}
