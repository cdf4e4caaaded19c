// Paints a scene on a canvas. Rust has placed every shape; this only knows the style sheet and the device's pixels.
import type { Brush, Colour, PackedScene, Text } from "#wasm";
import { lightnessOf } from "../../ui/colour.js";

export class Painter {
  /** The font's widths in em, from the blank to the tilde. */
  readonly widths: number[];
  readonly #context: CanvasRenderingContext2D;
  readonly #font: string;
  readonly #colours = new Map<Colour, string>();

  /** It keeps the colours and the font, so another theme needs another painter. */
  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    [this.#context, this.#font] = [context, getComputedStyle(canvas).fontFamily];
    context.font = `100px ${this.#font}`;
    this.widths = Array.from({ length: 95 }, (_, at) => context.measureText(String.fromCharCode(32 + at)).width / 100);
  }

  /** The size is in CSS pixels, of which one pixel of the scene takes `unit`. */
  paint({ scene, numbers }: PackedScene, width: number, height: number, unit: number): void {
    const [context, { canvas }, scale] = [this.#context, this.#context, unit * devicePixelRatio];
    const size = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    [canvas.style.width, canvas.style.height] = size.map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(context, { globalAlpha: 1, fillStyle: this.#colour("paper"), textBaseline: "middle" });
    context.fillRect(0, 0, size[0], size[1]);
    for (const shape of scene.shapes) {
      if ("text" in shape) this.#text(shape, scale);
      else this.#boxes(shape.brush, numbers.subarray(4 * shape.rectangles.start, 4 * shape.rectangles.end), scale);
    }
  }

  /** On whole device pixels, so that they are sharp at any ratio. */
  #boxes({ kind, colour, opacity, radius, thickness }: Brush, numbers: Float32Array, scale: number): void {
    const [context, isLine] = [this.#context, kind === "outline" || kind === "dashes"];
    const style = kind === "hatch" ? this.#hatch(colour, scale) : this.#colour(colour);
    const lineWidth = Math.max(1, Math.round(thickness * scale));
    Object.assign(context, { globalAlpha: opacity / 100, fillStyle: style, strokeStyle: style, lineWidth });
    context.setLineDash(kind === "dashes" ? [3 * scale, 3 * scale] : []);
    const inset = isLine ? lineWidth / 2 : 0;
    for (let at = 0; at < numbers.length; at += 4) {
      const [x, y] = [Math.round(numbers[at] * scale), Math.round(numbers[at + 1] * scale)];
      const width = Math.round((numbers[at] + numbers[at + 2]) * scale) - x;
      const height = Math.round(numbers[at + 3] * scale);
      if (!radius && !isLine) {
        context.fillRect(x, y, width, height);
        continue;
      }
      context.beginPath();
      context.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, radius * scale);
      if (kind === "corners") context.rect(x, y, width, height);
      if (isLine) context.stroke();
      else context.fill("evenodd");
    }
  }

  #text({ text, x, y, size, isBold, isCentred, colour, fill }: Text, scale: number): void {
    const apart = (one: Colour): number =>
      Math.abs((lightnessOf(this.#colour(one)) ?? 0) - (lightnessOf(this.#colour(fill ?? one)) ?? 0));
    const [context, font] = [this.#context, `${isBold ? "600 " : ""}${size * scale}px ${this.#font}`];
    const fillStyle = this.#colour(fill && apart("paper") > apart(colour) ? "paper" : colour);
    Object.assign(context, { globalAlpha: 1, font, fillStyle, textAlign: isCentred ? "center" : "left" });
    context.fillText(text, Math.round(x * scale), Math.round((y + 0.5) * scale));
  }

  /** Only a real property has an author's overrides worked out. */
  #colour(name: Colour): string {
    const { canvas } = this.#context;
    if (!this.#colours.has(name)) {
      canvas.style.color = `var(--${name})`;
      this.#colours.set(name, getComputedStyle(canvas).color);
    }
    return this.#colours.get(name) as string;
  }

  #hatch(colour: Colour, scale: number): CanvasPattern {
    const size = Math.round(5 * scale);
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const tile = canvas.getContext("2d") as CanvasRenderingContext2D;
    Object.assign(tile, { strokeStyle: this.#colour(colour), lineWidth: 1.7 * scale });
    // The two outer strokes fill the corners, so that the tiles join up.
    for (const shift of [-size, 0, size]) {
      tile.moveTo(shift - 1, size + 1);
      tile.lineTo(shift + size + 1, -1);
    }
    tile.stroke();
    return tile.createPattern(canvas, "repeat") as CanvasPattern;
  }
}
