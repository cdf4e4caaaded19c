// The element itself, with the page's log, at the width of a site's column.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ATTRIBUTES } from "../../element/attributes.js";
import { defineElement } from "../../element/element.js";
import { Switch } from "../../ui/controls.js";
import { current } from "../workspace.js";
import type { Attributes } from "./snippets.js";

export const COLUMN = 700;

export function Preview({ attributes }: { attributes: Attributes }): VNode {
  const [{ input, baseline }, width, box] = [current.value, useSignal(String(COLUMN)), useRef<HTMLDivElement>(null)];
  const earlier = useMemo(() => baseline && URL.createObjectURL(new Blob([baseline.input])), []);
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!customElements.get("exclusive-time")) defineElement();
    element.current = Object.assign(document.createElement("exclusive-time"), { log: input });
    // The event is the page's own way to say that its log is drawn.
    element.current.addEventListener("exclusive-time:render", (event) => event.stopPropagation());
    box.current?.append(element.current);
    return () => earlier && URL.revokeObjectURL(earlier);
  }, []);
  useLayoutEffect(() => {
    const wanted: Partial<Attributes> = { ...attributes, src: undefined, log: undefined, baseline: earlier };
    for (const name of ATTRIBUTES) {
      const value = wanted[name];
      if (value === undefined) element.current?.removeAttribute(name);
      else element.current?.setAttribute(name, value);
    }
  });
  const onChange = (pixels: string): void => {
    width.value = pixels;
  };
  return (
    <section class="stack" aria-label="Preview">
      <div class="controls">
        <h3 class="grow">Preview</h3>
        <Switch label="Width" options={{ 343: "Phone", [COLUMN]: "Column" }} value={width.value} onChange={onChange} />
      </div>
      <div class="preview" ref={box} style={{ maxWidth: `${width}px` }} />
    </section>
  );
}
