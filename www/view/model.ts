// The state that all views of one log share, and the changes to it that need the engine.
import type { Call, Layout, SlipMark, Step, Summary } from "../engine/answers.js";
import { load } from "../engine/load.js";
import type { Log } from "../engine/log.js";
import type { Settings } from "../engine/settings.js";
import type { Input } from "../report.js";
import { clamp } from "./dom.js";
import { reveal, type Span } from "./viewport.js";

/** A function, and maybe one call of it. */
export interface Target {
  function: number;
  call?: Call;
}

export type Formulation = "A" | "B";

/** Looks at a log that has been read. To have it shown, it returns what to do at that moment. */
export type Accept = (summary: Summary, log: Log) => Promise<(() => void) | undefined>;

export interface State {
  log: Log | null;
  summary: Summary | null;
  /** The last log whose chart has been painted. Views that can wait do so for this, to keep that moment early. */
  painted: Log | null;
  /** What `log` was read with. */
  settings: Settings;
  layout: Layout;
  view: Span;
  equalSteps: boolean;
  merged: boolean;
  /** Where the selected range is on the axis. The merged view keeps the range, but has no place for it. */
  range: Span | null;
  /** Goes up whenever the table's figures or rows may have changed. */
  revision: number;
  collapsed: ReadonlySet<number>;
  trackFilter: string;
  pointed: Target | null;
  selected: Target | null;
  /** How many events have been played, or 0 for the finished picture. */
  step: number;
  stepState: Step | null;
  formulation: Formulation;
  quiz: boolean;
  slips: SlipMark[];
  /** What part of a large input has been read, while one is being read. */
  progress: number | null;
  /** What went wrong that is no fault of the log's. */
  failure: string | null;
  /** Goes up whenever colours or sizes may have changed. */
  look: number;
}

const BLANK = {
  layout: { length: 0, names: [], depths: [], range: null } as Layout,
  view: { from: 0, to: 1 },
  merged: false,
  range: null,
  collapsed: new Set<number>(),
  trackFilter: "",
  pointed: null,
  selected: null,
  step: 0,
  stepState: null,
  slips: [] as SlipMark[],
  progress: null,
  failure: null,
};

export class Model {
  state: Readonly<State> = {
    ...BLANK,
    log: null,
    painted: null,
    summary: null,
    settings: {},
    equalSteps: false,
    revision: 0,
    formulation: "A",
    quiz: false,
    look: 0,
  };
  readonly #watchers: { keys: (keyof State)[]; react(state: State): void }[] = [];
  #loading: AbortController | undefined;
  #wantedCall: number | undefined;

  readonly #applyRange = this.follow([], async ({ range, merged }, log) => {
    await log.ask("narrow", range?.from ?? 0, range?.to ?? 0);
    this.set({ revision: this.state.revision + 1 });
    if (merged) await this.project(this.state.equalSteps, true);
  });

  constructor() {
    this.follow(["log", "step", "formulation", "layout"], async ({ step, formulation }, log) => {
      const stepState = step > 0 ? await log.ask("step", step, formulation) : null;
      const { view, layout, merged } = this.state;
      if (log !== this.state.log) return;
      this.set({
        stepState,
        view: stepState && !merged ? reveal(view, { from: stepState.x, to: stepState.x }, layout.length) : view,
      });
    });
  }

  set(changes: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...changes };
    const hasChanged = (key: keyof State): boolean => key in changes && changes[key] !== before[key];
    for (const { keys, react } of this.#watchers) if (keys.some(hasChanged)) react(this.state);
  }

  /** Reacts now, and whenever one of `keys` changes. */
  watch(keys: (keyof State)[], react: (state: State) => void): void {
    this.#watchers.push({ keys, react });
    react(this.state);
  }

  /**
   * As {@link watch}, for work that asks the engine. One run goes at a time, and of those that wait only the newest
   * is made, so a slow answer never builds a queue. Returns a way to ask for another run.
   */
  follow(keys: (keyof State)[], work: (state: State, log: Log) => Promise<void>): () => void {
    let [isRunning, isWanted] = [false, false];
    const request = async (): Promise<void> => {
      isWanted = true;
      if (isRunning) return;
      isRunning = true;
      while (isWanted) {
        isWanted = false;
        if (this.state.log) await this.attempt(work(this.state, this.state.log));
      }
      isRunning = false;
    };
    this.watch(keys, request);
    return request;
  }

  /** Shows a failure to the user. One that only says that the log was replaced meanwhile is none. */
  async attempt<T>(work: Promise<T> | undefined): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      if ((error as Error).name !== "AbortError") this.set({ failure: (error as Error).message });
      return undefined;
    }
  }

  /**
   * Reads a log and shows it, if `accept` agrees. A newer load cancels an older one, and until one succeeds
   * the earlier log stays. Returns whether it is shown.
   */
  async open(input: Input, settings: Settings, accept: Accept = async () => () => {}): Promise<boolean> {
    this.cancel();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const onProgress = (progress: number): void => void (signal.aborted || this.set({ progress }));
    let log: Log | undefined;
    try {
      log = await load({ input, settings, keepEvents: true, signal, onProgress });
      const equalSteps = this.state.equalSteps;
      const [summary, layout] = await Promise.all([log.ask("summary"), log.ask("layout", equalSteps)]);
      const commit = signal.aborted ? undefined : await accept(summary, log);
      if (!commit || signal.aborted) return false;
      commit();
      this.state.log?.close();
      this.#wantedCall = undefined;
      this.set({
        ...BLANK,
        log,
        summary,
        settings,
        layout,
        equalSteps,
        view: whole(layout),
        revision: this.state.revision + 1,
      });
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      if (log !== this.state.log) log?.close();
      if (!signal.aborted) this.set({ progress: null });
    }
  }

  cancel(): void {
    this.#loading?.abort();
    this.set({ progress: null });
  }

  close(): void {
    this.cancel();
    this.state.log?.close();
    this.set({ ...BLANK, log: null, painted: null, summary: null });
  }

  restyle(): void {
    this.set({ look: this.state.look + 1 });
  }

  /** A partial chart has no steps, since its calls were closed by ends that the log does not hold. */
  get lastStep(): number {
    return this.state.summary?.ok ? this.state.summary.events : 0;
  }

  goTo(step: number): void {
    this.set({ step: clamp(step, 0, this.lastStep) });
  }

  /** Points at the call that an event starts or ends, or at nothing. */
  async point(event?: number): Promise<void> {
    if (event === this.#wantedCall && (event !== undefined || !this.state.pointed)) return;
    this.#wantedCall = event;
    const call = event === undefined ? null : await this.attempt(this.state.log?.ask("call", event));
    if (this.#wantedCall === event) this.set({ pointed: call ? { function: call.function, call } : null });
  }

  /** Selects the call that an event starts or ends, and scrolls to it. */
  async select(event: number): Promise<Call | undefined> {
    const call = await this.attempt(this.state.log?.ask("call", event));
    if (!call) return undefined;
    this.set({
      selected: { function: call.function, call },
      view: reveal(this.state.view, call, this.state.layout.length),
    });
    return call;
  }

  /** What a click on a bar or on a line of the log does. */
  choose(event: number): void {
    void this.select(event);
    if (!this.state.quiz && !this.state.merged) this.goTo(event + 1);
  }

  /** Narrows the figures to a range, or widens them again. */
  narrow(range: Span | null): void {
    this.set({ range, slips: [] });
    this.#applyRange();
  }

  /** Changes the axis, or what is drawn on it. */
  async project(equalSteps: boolean, merged: boolean): Promise<void> {
    const { log, selected } = this.state;
    if (!log) return;
    if (merged || this.state.merged) void this.attempt(log.ask("merge", merged));
    const layout = await this.attempt(log.ask("layout", equalSteps && !merged));
    if (!layout || log !== this.state.log) return;
    const kept = selected && { function: selected.function };
    this.set({
      equalSteps,
      merged,
      layout,
      view: whole(layout),
      range: layout.range,
      pointed: null,
      selected: kept,
      slips: [],
    });
  }
}

export const whole = (layout: Layout): Span => ({ from: 0, to: Math.max(layout.length, 1) });
