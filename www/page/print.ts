import { h } from "../view/dom.js";

/** Prints these sections, a page each, in place of the page. */
export async function print(...sections: HTMLElement[]): Promise<void> {
  document.querySelector(".printout")?.remove();
  const printout = document.body.appendChild(h("div.printout", {}, ...sections));
  await Promise.all([...printout.querySelectorAll("img")].map((image) => image.decode()));
  addEventListener("afterprint", () => printout.remove(), { once: true });
  window.print();
}

export const picture = (svg: string): HTMLImageElement =>
  h("img", { alt: "The chart and the array", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
