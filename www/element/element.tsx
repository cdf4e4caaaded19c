// <exclusive-time>: finds its log, and keeps the widget in step with its attributes and its surroundings.
import { batch } from "@preact/signals";
import { render } from "preact";
import type { FigureView, Settings } from "#wasm";
import type { Core } from "../engine/host.js";
import { core, NoWasm } from "../engine/load.js";
import type { Log } from "../engine/log.js";
import { textOf } from "../engine/text.js";
import type { Input, Report } from "../report.js";
import { NEW_QUIZ } from "../state/lesson.js";
import { Model, ModelContext } from "../state/model.js";
import { page, pictureOf } from "./activation.js";
import { ATTRIBUTES, checkAttributes, optionsOn, READING, SHAPING } from "./attributes.js";
import styles from "./element.css";
import { fetchLog } from "./fetch-log.js";
import { isHostDark, watchHostTheme } from "./host-theme.js";
import { logIn } from "./markup.js";
import { FigureState } from "./state.js";
import { takeOver } from "./takeover.js";
import { Widget } from "./widget.js";

/** A log in a form that can be read again when an attribute changes, which a stream cannot be. */
type Kept = string | Blob | Promise<Blob>;

function kept(log: Input | null | undefined): Kept | null {
  if (log == null || typeof log === "string" || log instanceof Blob) return log ?? null;
  return Array.isArray(log) ? log.join("\n") : new Response(log as BodyInit).blob();
}

/** A function, since `HTMLElement` does not exist where the module is imported for server-side rendering. */
export function defineElement(): void {
  // A constructed sheet needs no `style-src 'unsafe-inline'`, and all elements share it.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  class ExclusiveTime extends HTMLElement {
    static readonly observedAttributes = ATTRIBUTES;
    readonly #model = new Model(this);
    readonly #shadow = this.attachShadow({ mode: "open" });
    readonly #state = new FigureState();
    /** The log that a script or the reader has given, in place of `src` or the text. */
    #given: Kept | null = null;
    /** What the reader has changed through the buttons of a fault or a question. */
    #fixes: Settings = {};
    #report: Report | null = null;
    #connection: AbortController | undefined;
    #request: AbortController | undefined;

    constructor() {
      super();
      this.#shadow.adoptedStyleSheets = [sheet];
      render(<slot />, this.#shadow);
      this.addEventListener("exclusive-time:render", () => this.#uncover());
    }

    get report(): Report | null {
      return this.#report;
    }

    get log(): string {
      return typeof this.#given === "string" ? this.#given : (this.#state.text.peek() ?? "");
    }

    set log(log: Input | null) {
      this.#give(kept(log), {});
    }

    connectedCallback(): void {
      // A script may have set `log` before the element was defined.
      if (Object.hasOwn(this, "log")) {
        const { log } = this;
        Reflect.deleteProperty(this, "log");
        this.#given = kept(log);
      }
      const wasMoved = this.#connection !== undefined;
      this.#connection?.abort();
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      const observer = new MutationObserver(
        () => this.#given === null && !this.matches("[src]:not([src='']), [log]") && this.#read(),
      );
      observer.observe(this, { childList: true, characterData: true, subtree: true });
      signal.addEventListener("abort", () => observer.disconnect());
      watchHostTheme(this, () => this.#applyTheme(), signal);
      this.#applyTheme();
      if (!wasMoved) void this.#read();
    }

    disconnectedCallback(): void {
      // An element that is only being moved is back before this runs.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#connection?.abort();
        this.#request?.abort();
        [this.#connection, this.#report] = [undefined, null];
        this.#model.source.close();
        render(<slot />, this.#shadow);
      });
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      if (!this.#connection || before === now) return;
      if (name === "src" || name === "log") this.#given = null;
      if (READING.includes(name)) this.#give(this.#given, {});
      else void this.#update(name);
      if (name === "theme") this.#applyTheme();
    }

    #give(log: Kept | null, fixes: Settings): void {
      [this.#given, this.#fixes] = [log, fixes];
      if (this.#connection) void this.#read();
    }

    async #read(): Promise<void> {
      this.#request?.abort();
      this.#model.source.cancel();
      this.#request = new AbortController();
      const { signal } = this.#request;
      try {
        // Several changes in a row make one reading.
        await Promise.resolve();
        if (this.#given === null && !this.#report) await this.#waitBehindPicture();
        signal.throwIfAborted();
        const [input, baseline] = await this.#inputs(signal);
        const [text, baselineText, engine] = await Promise.all([
          textOf(input),
          baseline === undefined ? undefined : textOf(baseline),
          core(),
        ]);
        signal.throwIfAborted();
        const runs = { later: [input], earlier: baseline === undefined ? [] : [baseline] };
        const { settings, refusals, hasTimeline } = checkAttributes(this, engine);
        if (refusals.length) throw new Error(refusals[0]);
        await this.#model.open(runs, { ...settings, ...this.#fixes }, async ({ log }) => {
          const figure = await this.#viewOf(log);
          const report = await log.ask("report", figure.view, hasTimeline);
          return () => {
            [this.#report, this.#state.text.value, this.#state.baselineText.value] = [report, text, baselineText];
            this.#apply(engine, true, figure);
            this.#render();
          };
        });
      } catch (error) {
        if (signal.aborted) return;
        // The other of two files may still be coming.
        this.#request?.abort();
        const [{ message }, hasPicture] = [error as Error, this.#state.picture.peek() === "shown"];
        this.#model.source.close();
        this.#model.source.failure.value = message;
        [this.#report, this.#state.text.value, this.#state.picture.value] = [null, null, "none"];
        pictureOf(this)?.removeAttribute("aria-busy");
        if (hasPicture) this.addEventListener("click", () => this.#read(), { once: true });
        if (hasPicture || error instanceof NoWasm) this.#showFallback(message);
        else this.#render();
      }
    }

    /** Under the small script, a picture stays until the reader wants more. */
    async #waitBehindPicture(): Promise<void> {
      if (page.exclusiveTimeActivation || this.hasAttribute("log")) await parsed();
      const activation = page.exclusiveTimeActivation?.(this);
      this.#state.picture.value = pictureOf(this) && (activation || this.hasAttribute("log")) ? "shown" : "none";
      await activation?.requested;
    }

    #uncover(): void {
      if (this.#state.picture.peek() !== "shown") return;
      takeOver(this, page.exclusiveTimeActivation?.(this), () => {
        this.#state.picture.value = "gone";
        this.#render();
      });
    }

    async #inputs(signal: AbortSignal): Promise<[string | Blob, string | Blob | undefined]> {
      const [src, baseline] = [this.getAttribute("src"), this.getAttribute("baseline")];
      const { progress } = this.#model.source;
      const fetched = (address: string): Promise<Blob> => {
        progress.value = 0;
        this.#render();
        return fetchLog(address, signal, (part) => {
          progress.value = part;
        });
      };
      const input =
        this.#given ?? (src ? fetched(src) : (this.getAttribute("log") ?? parsed().then(() => logIn(this))));
      return Promise.all([input, baseline ? fetched(baseline) : (this.getAttribute("baseline-log") ?? undefined)]);
    }

    /** The attributes may change again before the answer comes. */
    async #viewOf(log: Log): Promise<FigureView> {
      const options = optionsOn(this);
      const figure = await log.ask("figureView", options, true);
      return JSON.stringify(options) === JSON.stringify(optionsOn(this)) ? figure : this.#viewOf(log);
    }

    /** Follows an attribute that needs no new reading. */
    async #update(name: string): Promise<void> {
      const [engine, figure] =
        (await this.#model.source.ask((log) =>
          Promise.all([core(), SHAPING.includes(name) ? this.#viewOf(log) : undefined]),
        )) ?? [];
      if (engine) this.#apply(engine, Boolean(figure) || name === "step" || name === "mode", figure);
    }

    #render(): void {
      const onEdit = (typed: string): void => {
        this.#state.text.value = typed;
        this.#give(typed, this.#fixes);
      };
      const reread = (changes: Settings): void => this.#give(this.#given, { ...this.#fixes, ...changes });
      render(
        <ModelContext value={this.#model}>
          {this.#state.picture.peek() === "shown" && <slot />}
          <Widget state={this.#state} onEdit={onEdit} reread={reread} />
        </ModelContext>,
        this.#shadow,
      );
    }

    /** The author's own content stays, with one line that says why. */
    #showFallback(message: string): void {
      render(
        <>
          <slot />
          <p part="frame problems">{message}</p>
        </>,
        this.#shadow,
      );
    }

    /** With `moves`, the lesson goes to where the attributes say. */
    #apply(engine: Core, moves: boolean, figure?: FigureView): void {
      const [{ view, lesson }, checked] = [this.#model, checkAttributes(this, engine)];
      const [page, isListStated] = [this.getAttribute("page")?.split("#")[0], this.hasAttribute("list")];
      batch(() => {
        this.#state.options.value = { ...checked, page, isListStated };
        if (figure) this.#state.figure.value = figure;
        if (figure) view.reset(figure.view);
        if (moves) lesson.setQuiz(checked.mode === "quiz" ? (lesson.quiz.peek() ?? NEW_QUIZ) : undefined);
        if (moves && checked.mode !== "quiz") void lesson.goTo(checked.step);
      });
    }

    #applyTheme(): void {
      const theme = this.getAttribute("theme");
      this.#state.isDark.value = theme === "dark" || (theme !== "light" && isHostDark(this));
      // Once the widget has its new class. The host's switch may also have changed the author's custom properties.
      setTimeout(() => this.#model.view.restyled.value++);
    }
  }
  customElements.define("exclusive-time", ExclusiveTime);
}

/** Until then, an element may have only part of its text. */
async function parsed(): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((done) => document.addEventListener("readystatechange", done));
}
