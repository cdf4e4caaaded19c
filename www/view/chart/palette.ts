// The style sheet's colours and font, in the form that a canvas needs.
import { COLOURS, h } from "../dom.js";

export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  line: string;
  alarm: string;
  /** Each function colour as a pixel of an `ImageData`, with no opacity yet. */
  pixels: Uint32Array;
  hatches: CanvasPattern[];
  fontFamily: string;
  /** A canvas one pixel tall. */
  scratch: CanvasRenderingContext2D;
}

export function readPalette(within: HTMLElement, context: CanvasRenderingContext2D, scale: number): Palette {
  // Only a real property has `light-dark()` and an author's overrides worked out.
  const probe = within.appendChild(h("span", { hidden: true }));
  const colour = (name: string): string => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const [paper, ink, muted, line, alarm] = ["paper", "ink", "muted", "line", "alarm"].map(colour);
  const solids = Array.from({ length: COLOURS }, (_, index) => colour(`f${index}`));
  probe.remove();
  const hatches = solids.map((solid) => context.createPattern(hatch(solid, paper, scale), "repeat") as CanvasPattern);
  const scratch = h("canvas", { height: 1 }).getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  solids.forEach((solid, x) => {
    scratch.fillStyle = solid;
    scratch.fillRect(x, 0, 1, 1);
  });
  const pixels = new Uint32Array(scratch.getImageData(0, 0, COLOURS, 1).data.buffer).map((pixel) => pixel & 0xffffff);
  return { paper, ink, muted, line, alarm, pixels, scratch, hatches, fontFamily: getComputedStyle(within).fontFamily };
}

function hatch(colour: string, paper: string, scale: number): HTMLCanvasElement {
  const size = Math.round(8 * scale);
  const tile = h("canvas", { width: size, height: size });
  const context = tile.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = paper;
  context.fillRect(0, 0, size, size);
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: scale, globalAlpha: 0.16 });
  context.fillRect(0, 0, size, size);
  context.globalAlpha = 0.55;
  // The two outer strokes fill the corners, so that the tiles join up.
  for (const shift of [-size, 0, size]) {
    context.moveTo(shift, size);
    context.lineTo(shift + size, 0);
  }
  context.stroke();
  return tile;
}
