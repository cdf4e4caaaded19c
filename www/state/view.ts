// How the log is being looked at. `current` is the one value from which screen, links and exports are all made.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { AxisKind, Call, Colours, Extent, Group, Layout, Screen, Style, TimeRange, View } from "#wasm";
import type { Log } from "../engine/log.js";
import type { Source } from "./source.js";
import { around, fitted, isWhole, revealing, zoomed } from "./viewport.js";

/** A function, and maybe one call of it. */
export interface Target {
  function: number;
  call?: Call;
}

export type ChartKind = AxisKind | "merged" | "callers";

export class ViewState {
  readonly range = signal<TimeRange>();
  readonly kind = signal<ChartKind>("time");
  /** Both of the flame graphs sum equal stacks, and so number their calls in their own way. */
  readonly isMerged = computed(() => this.kind.value === "merged" || this.kind.value === "callers");
  /** The function whose callers and callees are drawn. */
  readonly centre = signal<number>();
  readonly search = signal("");
  readonly step = signal(0);
  readonly trackFilter = signal("");
  readonly folded = signal<number[]>([]);
  readonly hidden = signal<string[]>([]);
  readonly request = signal<string>();
  /** The requests that are compared with the typical ones, while no one request is picked. */
  readonly group = signal<Group>();
  readonly style = signal<Style>({});
  readonly #zoom = signal<Extent>();

  readonly pointed = signal<Target>();
  readonly selected = signal<Target>();
  /** Goes up whenever the colours may have changed. */
  readonly restyled = signal(0);

  /** The parts that decide which calls there are, and so how they are numbered. */
  readonly focus = computed<View>(() => ({
    hidden: this.hidden.value,
    request: this.request.value,
    group: this.group.value,
  }));
  /** The parts that the figures depend on. */
  readonly figures = computed<View>(() => ({
    ...this.focus.value,
    range: this.range.value,
    search: this.search.value,
    step: this.step.value,
  }));
  /** The parts that the chart's layout depends on. */
  readonly layoutParts = computed<View>(() => ({
    ...this.focus.value,
    range: this.range.value,
    axis: this.kind.value === "equal" ? "equal" : "time",
    merged: this.isMerged.value,
    centre: this.centre.value,
    trackFilter: this.trackFilter.value,
    folded: this.folded.value,
    style: this.style.value,
  }));
  readonly current = computed<View>(() => ({
    ...this.figures.value,
    ...this.layoutParts.value,
    zoom: this.#zoom.value,
  }));

  /** It names its log, since for a moment it can be that of the log before. */
  readonly layout: ReadonlySignal<(Layout & { log: Log }) | undefined>;
  readonly colours: ReadonlySignal<Colours | undefined>;
  readonly length = computed(() => Math.max(this.layout.value?.length ?? 0, 1));
  /** The stretch of the axis that is on screen. */
  readonly viewport = computed(() => {
    const { from, to } = this.#zoom.value ?? { from: 0, to: Infinity };
    return fitted(from, to - from, this.length.value);
  });
  /** The view with a zoom that lies on its axis. */
  readonly onScreen = computed<View>(() => ({ ...this.current.value, zoom: this.#zoom.value && this.viewport.value }));
  /** What stands out on the chart: a call, or all calls of a function. */
  readonly marks = computed<Screen>(() => {
    const [pointed, selected] = [this.pointed.value, this.selected.value];
    const [spotlit, chosen] = [pointed, selected].map((target) => (target?.call ? undefined : target?.function));
    return { spotlit, chosen, pointed: pointed?.call?.id, selected: selected?.call?.id };
  });
  /** The word for "Exclusive". */
  readonly term = computed(() => this.style.value.term ?? "Exclusive");
  readonly isZoomed = computed(() => !isWhole(this.viewport.value, this.length.value));

  readonly #source: Source;
  #pointedEvent: number | undefined;

  constructor(source: Source) {
    this.#source = source;
    this.layout = source.follow(async (log) => ({ ...(await log.ask("layout", this.layoutParts.value)), log }));
    this.colours = source.follow((log) => log.ask("colours", { style: this.style.value }));
  }

  reset(view: View): void {
    const { range, axis = "time", merged, search = "", step = 0, trackFilter = "", folded = [], zoom } = view;
    batch(() => {
      [this.hidden.value, this.request.value, this.style.value] = [view.hidden ?? [], view.request, view.style ?? {}];
      this.group.value = view.group;
      this.show(merged ? (view.centre === undefined ? "merged" : "callers") : axis, view.centre);
      [this.range.value, this.search.value, this.step.value] = [range, search, step];
      [this.trackFilter.value, this.folded.value, this.#zoom.value] = [trackFilter, folded, zoom];
      this.selected.value = undefined;
      void this.point();
    });
  }

  /** Each kind of chart has its own axis and numbers its calls in its own way. Only a timeline has steps. */
  show(kind: ChartKind, centre?: number): void {
    batch(() => {
      if (kind !== this.kind.peek() || centre !== this.centre.peek()) this.#leaveAxis();
      [this.kind.value, this.centre.value] = [kind, kind === "callers" ? centre : undefined];
      if (this.isMerged.peek()) this.step.value = 0;
    });
  }

  /** Those of the selected function, or else of the heaviest. */
  async showCallers(): Promise<void> {
    const heaviest = { by: "exclusive", reversed: false, first: 0, most: 1 } as const;
    const target =
      this.selected.peek() ??
      (await this.#source.ask((log) => log.ask("rows", this.figures.peek(), heaviest)))?.rows[0];
    this.show(target ? "callers" : "merged", target?.function);
  }

  /** Selects a function. If callers and callees are on show, they are now its own. */
  choose(id: number): void {
    batch(() => {
      if (this.kind.peek() === "callers") this.show("callers", id);
      this.selected.value = { function: id };
    });
  }

  /** Takes a closer look at a call. */
  enter(call: Call): void {
    if (this.kind.peek() === "callers") this.choose(call.function);
    else this.zoomTo(around(call, this.length.peek()));
  }

  showTimeline(): void {
    if (this.isMerged.peek()) this.show("time");
  }

  /** Leaves out the functions that these texts stand for, and no others. */
  setHidden(texts: string[]): void {
    batch(() => {
      [this.hidden.value, this.step.value, this.selected.value] = [[...new Set(texts)], 0, undefined];
      if (this.kind.peek() !== "time") this.#leaveAxis();
      if (this.kind.peek() === "callers") void this.showCallers();
      void this.point();
    });
  }

  /** Hides a function, and none that only has a similar name. */
  async hide(id: number): Promise<void> {
    const [own] = (await this.#source.ask((log) => log.ask("hidings", id))) ?? [];
    if (own) this.setHidden([...this.hidden.peek(), own.text]);
  }

  /** Shows one request. The group stays, to come back to. */
  pick(request: string | undefined): void {
    this.#refocus(request, this.group.peek());
  }

  /** Compares some requests with the typical ones. With none, it shows all requests together. */
  compare(group?: Group): void {
    this.#refocus(undefined, group);
  }

  /** With no argument, it shows everything. */
  zoomTo(viewport?: Extent): void {
    this.#zoom.value = viewport && !isWhole(viewport, this.length.peek()) ? viewport : undefined;
  }

  /** Around the selected call if that is in view, and else around the middle. */
  zoomBy(factor: number): void {
    const [viewport, call] = [this.viewport.peek(), this.selected.peek()?.call];
    const part = call ? ((call.from + call.to) / 2 - viewport.from) / (viewport.to - viewport.from) : -1;
    this.zoomTo(zoomed(viewport, factor, part >= 0 && part <= 1 ? part : 0.5, this.length.peek()));
  }

  /** Narrows the figures to a stretch of the timeline's axis, or with none widens them again. */
  async narrow(extent?: Extent): Promise<void> {
    // A range is one of the request that is drawn.
    if (extent) this.request.value ??= this.layout.peek()?.request;
    const range = await this.#source.ask(
      (log) => extent && log.ask("timeBetween", this.current.peek(), extent.from, extent.to),
    );
    batch(() => {
      if (this.isMerged.peek()) this.#leaveAxis();
      this.range.value = range;
    });
  }

  toggleTrack(track: number): void {
    const folded = this.folded.peek();
    this.folded.value = folded.includes(track) ? folded.filter((other) => other !== track) : [...folded, track];
  }

  /** Points at the call that an event starts or ends, or at nothing. */
  async point(event?: number): Promise<void> {
    if (event === undefined) this.pointed.value = undefined;
    if (event === this.#pointedEvent) return;
    this.#pointedEvent = event;
    const target = event === undefined ? undefined : await this.#target(event);
    if (target && this.#pointedEvent === event) this.pointed.value = target;
  }

  /** Selects the call that an event starts or ends, and brings it into view, whatever has been hiding it. */
  async select(event: number): Promise<Call | undefined> {
    const target = await this.#target(event);
    if (!target) return undefined;
    const { call } = target;
    const isListed = this.layout.peek()?.tracks.includes(call.track);
    batch(() => {
      if (!isListed) this.trackFilter.value = "";
      if (this.folded.peek().includes(call.track)) this.toggleTrack(call.track);
      this.selected.value = target;
      this.zoomTo(revealing(this.viewport.peek(), this.#inRange(call), this.length.peek()));
    });
    return call;
  }

  /** As {@link select}, and zooms in if the call is too narrow to see. */
  async goTo(event: number): Promise<void> {
    await this.#source.caughtUp();
    const call = await this.select(event);
    if (!call) return;
    const [{ from, to }, viewport] = [this.#inRange(call), this.viewport.peek()];
    const room = 2 * (to - from);
    if (50 * room < viewport.to - viewport.from)
      this.zoomTo(around({ from: from - room, to: to + room }, this.length.peek()));
  }

  /** The part of a call that is in the range, if any is. */
  #inRange(call: Extent): Extent {
    const range = this.layout.peek()?.range ?? call;
    const [from, to] = [Math.max(call.from, range.from), Math.min(call.to, range.to)];
    return from <= to ? { from, to } : call;
  }

  async #target(event: number): Promise<Required<Target> | undefined> {
    const call = await this.#source.ask((log) => log.ask("call", this.current.peek(), event));
    return call && { function: call.function, call };
  }

  #refocus(request: string | undefined, group: Group | undefined): void {
    batch(() => {
      [this.request.value, this.group.value, this.range.value, this.step.value] = [request, group, undefined, 0];
      this.selected.value = undefined;
      this.#leaveAxis();
    });
  }

  #leaveAxis(): void {
    const selected = this.selected.peek();
    this.#zoom.value = undefined;
    this.selected.value = selected && { function: selected.function };
    void this.point();
  }
}
