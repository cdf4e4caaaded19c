import { render, type VNode } from "preact";
import { written } from "../../engine/options.js";

export const PAPER = written({ width: 700, theme: "light" });

export const svgAddress = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export function SvgImage({ svg }: { svg: string }): VNode {
  return <img alt="The chart and the array" src={svgAddress(svg)} />;
}

const printout = Object.assign(document.createElement("div"), { className: "printout" });

/** Prints these sections, a page each, in place of the page. */
export async function print(sections: VNode): Promise<void> {
  render(sections, printout);
  document.body.prepend(printout);
  await Promise.all([...printout.querySelectorAll("img")].map((image) => image.decode()));
  addEventListener("afterprint", () => printout.remove(), { once: true });
  window.print();
}
