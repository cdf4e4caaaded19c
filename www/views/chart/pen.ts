// A canvas that is addressed in CSS pixels and paints on whole device pixels, so that it is sharp at any ratio.

import type { Extent } from "#wasm";
import { clamp } from "../../state/viewport.js";
import type { Palette } from "./palette.js";

export interface Box {
  left: number;
  right: number;
  top: number;
  height: number;
}

export class Pen {
  readonly ratio = devicePixelRatio;
  readonly context: CanvasRenderingContext2D;
  readonly unit: number;
  readonly left: number;
  #line: ImageData | undefined;

  /** `viewport` is drawn from the gutter to `right`. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly palette: Palette,
    { unit, gutter }: { unit: number; gutter: number },
    readonly viewport: Extent,
    readonly right: number,
  ) {
    [this.context, this.unit, this.left] = [canvas.getContext("2d") as CanvasRenderingContext2D, unit, gutter];
  }

  /** Gives the canvas one pixel for each of the device's, and clears it. */
  clear(width: number, height: number): void {
    const { canvas } = this.context;
    const size = [Math.round(width * this.ratio), Math.round(height * this.ratio)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    canvas.style.width = `${size[0] / this.ratio}px`;
    canvas.style.height = `${size[1] / this.ratio}px`;
    this.fill({ left: 0, right: width, top: 0, height }, this.palette.paper);
  }

  /** Positions far outside are brought close, since a canvas is inexact with huge numbers. */
  pixel(x: number): number {
    const { from, to } = this.viewport;
    return clamp(this.left + ((x - from) / (to - from)) * (this.right - this.left), -100, this.right + 100);
  }

  fill(box: Box, style: string | CanvasPattern, alpha = 1): void {
    this.context.fillStyle = style;
    this.context.globalAlpha = alpha;
    this.context.fillRect(...this.#device(box));
  }

  /** One line of device pixels as wide as the canvas, to be written and then stretched. */
  blankLine(): Uint32Array {
    const { width } = this.context.canvas;
    this.#line ??= new ImageData(width, 1);
    return new Uint32Array(this.#line.data.buffer).fill(0);
  }

  stretchLine(top: number, height: number): void {
    const { context, palette } = this;
    if (!this.#line) return;
    const [{ width }, [, y, , tall]] = [this.#line, this.#device({ left: 0, right: 0, top, height })];
    if (palette.scratch.canvas.width < width) palette.scratch.canvas.width = width;
    palette.scratch.putImageData(this.#line, 0, 0);
    Object.assign(context, { globalAlpha: 1, imageSmoothingEnabled: false });
    context.drawImage(palette.scratch.canvas, 0, 0, width, 1, 0, y, width, tall);
  }

  /** Paints the corners of a box in the paper's colour. */
  roundOff(box: Box, radius: number): void {
    const { context } = this;
    Object.assign(context, { globalAlpha: 1, fillStyle: this.palette.paper });
    context.beginPath();
    context.rect(...this.#device(box));
    context.roundRect(...this.#device(box), radius * this.ratio);
    context.fill("evenodd");
  }

  outline(box: Box, radius: number, colour: string, width: number, isDashed = false): void {
    const { context, ratio } = this;
    const [x, y, wide, tall] = this.#device(box);
    const lineWidth = Math.max(1, Math.round(width * ratio));
    Object.assign(context, { strokeStyle: colour, lineWidth, globalAlpha: isDashed ? 0.6 : 1 });
    context.setLineDash(isDashed ? [3 * ratio, 3 * ratio] : []);
    context.beginPath();
    context.roundRect(x + lineWidth / 2, y + lineWidth / 2, wide - lineWidth, tall - lineWidth, radius * ratio);
    context.stroke();
    context.setLineDash([]);
  }

  within(box: Box, radius: number, paint: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.roundRect(...this.#device(box), radius * this.ratio);
    this.context.clip();
    paint();
    this.context.restore();
  }

  font(size: number, weight = 600): void {
    this.context.font = `${weight} ${size * this.unit * this.ratio}px ${this.palette.fontFamily}`;
    this.context.textBaseline = "middle";
  }

  measure(text: string): number {
    return this.context.measureText(text).width / this.ratio;
  }

  text(text: string, left: number, middle: number, colour: string): void {
    const { context, ratio } = this;
    Object.assign(context, { fillStyle: colour, globalAlpha: 1 });
    context.fillText(text, Math.round(left * ratio), Math.round((middle + 0.5) * ratio));
  }

  /** Text on a rounded tag, centred on `x` as far as the edges allow. */
  tag(text: string, x: number, top: number, height: number, colour: string): void {
    const half = this.measure(text) / 2 + height * 0.4;
    const centre = clamp(x, half, this.right - half);
    const box = { left: centre - half, right: centre + half, top, height };
    this.within(box, height / 2, () => this.fill(box, colour));
    this.text(text, box.left + height * 0.4, top + height / 2, this.palette.paper);
  }

  #device({ left, right, top, height }: Box): [number, number, number, number] {
    const [x, y] = [Math.round(left * this.ratio), Math.round(top * this.ratio)];
    return [x, y, Math.round(right * this.ratio) - x, Math.round(height * this.ratio)];
  }
}
