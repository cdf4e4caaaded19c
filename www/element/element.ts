// <exclusive-time>: finds its log, and keeps the widget in step with its attributes and its surroundings.
import { NoWasm } from "../engine/load.js";
import type { Settings } from "../engine/settings.js";
import { outlookOf, toFragment } from "../link.js";
import type { Input, Report } from "../report.js";
import { h } from "../view/dom.js";
import { fitsEditor } from "../view/editor.js";
import { Model } from "../view/model.js";
import { flag, READING, SHOWING, settingsOf } from "./attributes.js";
import styles from "./element.css";
import { isHostDark, watchHostTheme } from "./host-theme.js";
import { logIn } from "./markup.js";
import { type Widget, widget } from "./widget.js";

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
    static readonly observedAttributes = [...READING, ...SHOWING];
    readonly #model = new Model();
    readonly #fallback = h("slot");
    readonly #widget: Widget;
    /** The log that a script or the reader has given, in place of `src` or the text. */
    #given: Kept | null = null;
    /** What the reader has changed through a fault's buttons. */
    #fixes: Settings = {};
    #text = "";
    #report: Report | null = null;
    #connection: AbortController | undefined;
    #request: AbortController | undefined;

    constructor() {
      super();
      this.#widget = widget(this.#model, {
        onEdit: (text) => this.#give(text, this.#fixes),
        reread: (changes) => this.#give(this.#given, { ...this.#fixes, ...changes }),
        onPainted: () =>
          this.dispatchEvent(new CustomEvent("exclusive-time:render", { bubbles: true, composed: true })),
      });
      this.#widget.root.hidden = true;
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(this.#fallback, this.#widget.root);
      this.#model.follow(["log", "step", "quiz"], () => this.#updateLink());
    }

    get report(): Report | null {
      return this.#report;
    }

    get log(): string {
      return typeof this.#given === "string" ? this.#given : this.#text;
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
      const observer = new MutationObserver(() => this.#given === null && !this.getAttribute("src") && this.#read());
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
        this.#model.close();
      });
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      if (!this.#connection || before === now) return;
      if (name === "src") this.#given = null;
      if (READING.includes(name)) this.#give(this.#given, {});
      else if (name === "theme") this.#applyTheme();
      else this.#applyMode(name === "step" || name === "mode");
    }

    #give(log: Kept | null, fixes: Settings): void {
      [this.#given, this.#fixes] = [log, fixes];
      if (this.#connection) void this.#read();
    }

    async #read(): Promise<void> {
      this.#request?.abort();
      this.#model.cancel();
      this.#request = new AbortController();
      const { signal } = this.#request;
      try {
        // Several changes in a row make one reading.
        await Promise.resolve();
        signal.throwIfAborted();
        const input = await this.#input(signal);
        const text = typeof input === "string" ? input : input.size < 1 << 20 ? await input.text() : "";
        signal.throwIfAborted();
        const isShown = await this.#model.open(input, { ...settingsOf(this), ...this.#fixes }, async (_, log) => {
          const report = await log.ask("report", flag(this, "timeline") ?? false);
          return () => {
            // Gzip and UTF-16 are no text to show.
            [this.#report, this.#text] = [report, text.includes("\0") ? "" : text];
          };
        });
        if (isShown) this.#show(false);
      } catch (error) {
        if (signal.aborted) return;
        this.#model.close();
        this.#model.set({ failure: (error as Error).message });
        [this.#report, this.#text] = [null, ""];
        this.#show(error instanceof NoWasm);
      }
    }

    async #input(signal: AbortSignal): Promise<string | Blob> {
      const [given, src] = [this.#given, this.getAttribute("src")];
      if (given !== null) return given;
      if (!src) return parsed().then(() => logIn(this));
      const response = await fetch(src, { signal }).catch(() => undefined);
      if (response?.ok) return response.blob();
      const why = response
        ? `the server answered ${response.status}`
        : "it is out of reach, or this page may not read it";
      throw new Error(`Could not load ${src}: ${why}. Check the address, or put the log inside the element.`);
    }

    #show(keepsFallback: boolean): void {
      this.#fallback.hidden = !keepsFallback;
      this.#widget.root.hidden = false;
      this.#widget.root.classList.toggle("bare", keepsFallback);
      this.#applyMode(true);
    }

    #applyMode(movesStep: boolean): void {
      const [model, { editor, showSteps }] = [this.#model, this.#widget];
      const mode = this.getAttribute("mode");
      const isEditable = flag(this, "editable") ?? false;
      const isTeaching = mode === "steps" || mode === "quiz";
      const canShowText =
        fitsEditor(this.#text) &&
        model.state.log !== null &&
        (this.#text !== "" || this.#given === "" || !this.#report?.ok);
      editor.element.hidden = !(canShowText && (isEditable || isTeaching));
      editor.box.readOnly = !isEditable;
      if (!editor.element.hidden) editor.setText(this.#text);
      showSteps(mode === "steps" && model.lastStep > 0);
      model.set({ quiz: mode === "quiz" });
      if (movesStep && mode !== "quiz") model.goTo(Number.parseInt(this.getAttribute("step") ?? "", 10) || 0);
      void this.#updateLink();
    }

    #applyTheme(): void {
      const theme = this.getAttribute("theme");
      const scheme = theme === "light" || theme === "dark" ? theme : isHostDark(this) ? "dark" : "light";
      this.#widget.root.style.colorScheme = scheme;
      // The host's switch may also have changed the author's custom properties.
      this.#model.restyle();
    }

    async #updateLink(): Promise<void> {
      const page = this.getAttribute("page")?.split("#")[0];
      const fragment =
        page && this.#text ? await toFragment({ ...outlookOf(this.#model), log: this.#text }) : undefined;
      const { link } = this.#widget;
      if (fragment) link.href = page + fragment;
      // A fenced block can set the address, and whoever writes one may not be allowed scripts.
      link.hidden = !fragment || link.protocol === "javascript:";
    }
  }
  customElements.define("exclusive-time", ExclusiveTime);
}

/** Until then, an element may have only part of its text. */
async function parsed(): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((done) => document.addEventListener("readystatechange", done));
}
