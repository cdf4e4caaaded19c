// The style sheet's colours and font, in the form that a canvas needs.

/** Those of the functions, and then those of a comparison's trends. */
const COLOURS = 13;

export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  line: string;
  alarm: string;
  /** Each function colour as a pixel of an `ImageData`, with no opacity yet. */
  pixels: Uint32Array;
  /** What reads on each function colour. That is ink, unless an author's own colour is too close to it. */
  labels: string[];
  hatches: CanvasPattern[];
  fontFamily: string;
  /** A canvas one pixel tall. */
  scratch: CanvasRenderingContext2D;
}

export function readPalette(canvas: HTMLCanvasElement, scale: number): Palette {
  // Only a real property has an author's overrides worked out.
  const colour = (name: string): string => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  };
  const [paper, ink, muted, line, alarm] = ["paper", "ink", "muted", "line", "alarm"].map(colour);
  const solids = Array.from({ length: COLOURS }, (_, index) => colour(`f${index}`));
  const scratch = blank(300, 1, { willReadFrequently: true });
  [...solids, paper, ink].forEach((solid, x) => {
    scratch.fillStyle = solid;
    scratch.fillRect(x, 0, 1, 1);
  });
  const { data } = scratch.getImageData(0, 0, COLOURS + 2, 1);
  const lightness = (x: number): number => 0.2 * data[4 * x] + 0.7 * data[4 * x + 1] + 0.1 * data[4 * x + 2];
  const apart = (a: number, b: number): number => Math.abs(lightness(a) - lightness(b));
  return {
    ...{ paper, ink, muted, line, alarm, scratch },
    pixels: new Uint32Array(data.buffer).map((pixel) => pixel & 0xffffff),
    labels: solids.map((_, x) => (apart(x, COLOURS) > apart(x, COLOURS + 1) ? paper : ink)),
    hatches: solids.map((solid) => scratch.createPattern(hatch(solid, scale), "repeat") as CanvasPattern),
    fontFamily: getComputedStyle(canvas).fontFamily,
  };
}

function blank(width: number, height: number, settings?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", settings) as CanvasRenderingContext2D;
}

function hatch(colour: string, scale: number): HTMLCanvasElement {
  const size = Math.round(5 * scale);
  const tile = Object.assign(blank(size, size), { strokeStyle: colour, lineWidth: 1.7 * scale });
  // The two outer strokes fill the corners, so that the tiles join up.
  for (const shift of [-size, 0, size]) {
    tile.moveTo(shift - 1, size + 1);
    tile.lineTo(shift + size + 1, -1);
  }
  tile.stroke();
  return tile.canvas;
}
