// The chart. It keeps the engine's last answer, and repaints that at once while the next is on its way.
import type { Log } from "../../engine/log.js";
import { h, TALLEST } from "../dom.js";
import type { Model } from "../model.js";
import { Geometry } from "./geometry.js";
import { listenToGestures, type Point } from "./gestures.js";
import { KEY_HELP, listenToKeys, toggleTrack } from "./keys.js";
import { paint } from "./paint.js";
import { type Palette, readPalette } from "./palette.js";
import { Pen } from "./pen.js";
import { type Bar, barAt, type Picture, toPicture } from "./scene.js";
import { showTooltip } from "./tooltip.js";

export interface ChartOptions {
  /** A guest in someone's page leaves the plain wheel to that page. */
  isGuest: boolean;
  /** Called once for each log, when its chart has been painted. */
  onPainted(): void;
}

const NOTHING: Picture = { rows: [], ticks: [] };
/** How much more than the view is asked for on each side, so that panning has something to show. */
const MARGIN = 0.15;

export class Chart {
  readonly #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": `Call chart. ${KEY_HELP}` });
  readonly #context = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
  readonly #content = h("div", {}, this.#canvas);
  readonly #scroller = h("div.chart-scroller", {}, this.#content);
  readonly #tooltip = h("div.tooltip", { role: "tooltip", hidden: true });
  readonly #voice = h("div.unseen", { "aria-live": "polite" });
  readonly element = h("div.chart", { part: "chart" }, this.#scroller, this.#tooltip, this.#voice);

  readonly #model: Model;
  readonly #refresh: () => void;
  #fontSize = 14;
  #geometry: Geometry;
  #palette: Palette | undefined;
  #picture = NOTHING;
  #pointer: Point | undefined;
  /** The size that the picture was last asked for. */
  #size = "";
  #isSeen: boolean;
  #isScrolled = false;
  #frame = 0;

  constructor(model: Model, { isGuest, onPainted }: ChartOptions) {
    this.#model = model;
    this.#geometry = new Geometry(model.state, this.#fontSize);
    this.#isSeen = !isGuest;
    model.watch(["layout"], () => {
      this.#picture = NOTHING;
      // Setting it forces a layout, so not without need.
      if (this.#isScrolled) this.#scroller.scrollTop = 0;
    });
    model.watch(["look"], () => {
      this.#palette = undefined;
      this.#fontSize = Number.parseFloat(getComputedStyle(this.element).fontSize) || 14;
    });
    model.watch(["layout", "collapsed", "trackFilter", "look"], () => this.#arrange());
    this.#refresh = model.follow(["layout", "view", "collapsed", "trackFilter", "revision", "look"], async (_, log) => {
      if (!(await this.#fetch(log)) || model.state.painted === log) return;
      // Answers come in order, so after this one the table has its own too.
      await log.ask("summary");
      await new Promise(requestAnimationFrame);
      if (model.state.log !== log) return;
      onPainted();
      // In a task of its own, after the frame.
      await new Promise((resolve) => setTimeout(resolve));
      if (model.state.log === log) model.set({ painted: log });
    });
    model.watch(["view", "range", "pointed", "selected", "stepState", "quiz", "slips"], () => this.#paintSoon());
    model.watch(
      ["selected"],
      ({ selected }) => selected?.call && this.#scrollTo(selected.call.track, selected.call.depth + 1),
    );
    model.watch(["stepState"], ({ stepState, merged }) => {
      if (stepState && !merged) this.#scrollTo(stepState.track, stepState.deeper + stepState.stack.length);
    });
    model.watch(["pointed", "quiz"], () => this.#showTooltip());
    this.#listen(isGuest);
  }

  #listen(isGuest: boolean): void {
    const [model, canvas, scroller] = [this.#model, this.#canvas, this.#scroller];
    const update = (): void => {
      this.#paintSoon();
      this.#refresh();
    };
    scroller.addEventListener("scroll", () => {
      this.#isScrolled = scroller.scrollTop > 0;
      update();
    });
    const onResize = (): void => {
      if (this.#size !== this.#measure()) requestAnimationFrame(() => model.restyle());
    };
    new ResizeObserver(onResize).observe(scroller);
    watchPixelRatio(new WeakRef(model));
    if (isGuest) {
      const onSeen = (entries: IntersectionObserverEntry[]): void => {
        this.#isSeen = Boolean(entries.at(-1)?.isIntersecting);
        update();
      };
      new IntersectionObserver(onSeen, { rootMargin: "200px" }).observe(this.element);
    }
    listenToKeys(model, canvas, (text) => this.#voice.replaceChildren(text));
    listenToGestures(model, {
      canvas,
      across: ({ x }) => (x - this.#geometry.gutter) / this.#plotWidth(),
      isOnRuler: ({ y }) => y < this.#geometry.ruler,
      takesPlainWheel: () => !isGuest && scroller.scrollHeight <= scroller.clientHeight + 1,
      hover: (point) => {
        const hit = point && this.#hit(point);
        this.#pointer = point;
        canvas.style.cursor =
          point && point.y < this.#geometry.ruler ? "col-resize" : hit === undefined ? "" : "pointer";
        void model.point(typeof hit === "object" ? hit.call : undefined);
        this.#showTooltip();
      },
      tap: (point) => {
        const hit = this.#hit(point);
        this.#pointer = point;
        void model.point(typeof hit === "object" ? hit.call : undefined);
        if (typeof hit === "object") model.choose(hit.call);
        else if (hit === undefined) model.set({ selected: null });
        else toggleTrack(model, hit);
      },
    });
  }

  #arrange(): void {
    const { state } = this.#model;
    this.#geometry = new Geometry(state, this.#fontSize);
    this.#content.style.height = `${Math.ceil(Math.min(this.#geometry.height, TALLEST))}px`;
    this.#canvas.hidden = state.layout.depths.length === 0;
    this.#paintSoon();
  }

  #measure(): string {
    return `${this.#scroller.clientWidth} ${this.#scroller.clientHeight} `;
  }

  #plotWidth(): number {
    return this.#scroller.clientWidth - this.#geometry.gutter - 2;
  }

  /** How many pixels of tracks go by for each pixel of scrolling. */
  #gearing(): number {
    const { clientHeight } = this.#scroller;
    return this.#geometry.height > TALLEST ? (this.#geometry.height - clientHeight) / (TALLEST - clientHeight) : 1;
  }

  #scrolled(): number {
    return Math.round(this.#scroller.scrollTop * this.#gearing());
  }

  #scrollTo(track: number, row: number): void {
    const [geometry, band] = [this.#geometry, this.#geometry.bandOf(track)];
    if (!band) return;
    const top = geometry.rowTop(band, Math.min(row, band.rows));
    const room = this.#scroller.clientHeight - geometry.ruler - geometry.pitch;
    if (top < this.#scrolled() || top > this.#scrolled() + room)
      this.#scroller.scrollTop = (top - room / 2) / this.#gearing();
  }

  /** Asks for the current view and paints it. Returns whether it could. */
  async #fetch(log: Log): Promise<boolean> {
    // The other views react first, so that the page is laid out once, and as it will stay.
    await undefined;
    const { view, layout } = this.#model.state;
    const width = this.#plotWidth();
    this.#size = this.#measure();
    if (layout.depths.length === 0) return true;
    if (!this.#isSeen || width <= 0) return false;
    const [span, top] = [view.to - view.from, this.#scrolled()];
    const rows = this.#geometry.rowsBetween(top - 60, top + this.#scroller.clientHeight + 60);
    const scene = await log.ask("scene", view.from - span * MARGIN, view.to + span * MARGIN, width / span, rows);
    if (layout !== this.#model.state.layout) return false;
    this.#picture = toPicture(scene);
    this.#paintSoon();
    return true;
  }

  #paintSoon(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const [{ state }, geometry] = [this.#model, this.#geometry];
      const { clientWidth: width, clientHeight: height } = this.#scroller;
      if (!this.#isSeen || this.#plotWidth() <= 0) return;
      this.#palette ??= readPalette(this.element, this.#context, devicePixelRatio * geometry.unit);
      const pen = new Pen(this.#context, this.#palette, geometry.unit, state.view, geometry.gutter, width - 2);
      paint(pen, { state, geometry, picture: this.#picture, scrolled: this.#scrolled(), width, height });
    });
  }

  /** The bar at a point, or the number of the track whose title is there. */
  #hit({ x, y }: Point): Bar | number | undefined {
    const geometry = this.#geometry;
    const top = y - geometry.ruler + this.#scrolled();
    const [band] = y < geometry.ruler ? [] : geometry.bandsBetween(top, top);
    const at = band && geometry.rowAt(band, top);
    if (at === -1) return geometry.title ? band.track : undefined;
    const row = this.#picture.rows.find(({ track, row }) => track === band?.track && row === at);
    const { from, to } = this.#model.state.view;
    const perPixel = (to - from) / this.#plotWidth();
    return row && x > geometry.gutter - 3
      ? barAt(row, from + (x - geometry.gutter) * perPixel, 2 * perPixel)
      : undefined;
  }

  #showTooltip(): void {
    showTooltip(this.#tooltip, this.#model.state, this.#model.state.pointed?.call, this.#pointer);
  }
}

/** Weakly, so that the window does not keep alive a chart that has left the page. */
function watchPixelRatio(model: WeakRef<Model>): void {
  const onChange = (): void => {
    model.deref()?.restyle();
    if (model.deref()) watchPixelRatio(model);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
}
