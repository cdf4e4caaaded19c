// The log on the page: where it came from, and how it is replaced without losing anything.
import type { Summary } from "../engine/answers.js";
import type { Settings } from "../engine/settings.js";
import type { Accept, Model } from "../view/model.js";
import { saveDraft } from "./draft.js";
import { clearError, toast } from "./notices.js";
import { decode, plainBytes } from "./plain-text.js";

export interface Source {
  /** What the engine reads. */
  input: string | Blob;
  /** The same as text, unless it is too large to hold in a string, a draft or a link. */
  text: string | null;
  name: string;
}

const MOST_TEXT_BYTES = 1 << 20;

export class Workspace {
  source: Source = { input: "", text: "", name: "" };
  settings: Settings = {};
  /** While a link or a saved page is on show, the visitor's own draft is left alone. */
  isVisiting = false;
  readonly #listeners: (() => void)[] = [];
  /** Whether the text is the user's own typing, which exists nowhere else. */
  #isTyped = false;

  constructor(readonly model: Model) {}

  /** Hears of each change of the source or its settings. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Typing: the text is kept whatever the engine makes of it. */
  edit(text: string, settings = this.settings): Promise<boolean> {
    this.#isTyped = true;
    this.#adopt({ input: text, text, name: "" }, settings);
    return this.#read(text, settings);
  }

  reread(changes: Settings): Promise<boolean> {
    const [source, settings] = [this.source, { ...this.settings, ...changes }];
    return this.#read(source.input, settings, async () => () => this.#adopt(source, settings));
  }

  /** Replaces the log. If the new one holds nothing to show, the old one stays, unless `insists`. */
  async open(input: string | Blob, name = "", settings: Settings = {}, insists = false): Promise<boolean> {
    const isLong = typeof input === "string" && input.length > MOST_TEXT_BYTES;
    const source: Source = { input: isLong ? new Blob([input]) : input, text: null, name };
    return this.#read(source.input, settings, async (summary) => {
      if (!insists && isHopeless(summary)) {
        const [{ line, message, code }] = summary.diagnostics;
        const anyway =
          code === "limit"
            ? undefined
            : { label: "Open it anyway", act: () => void this.open(input, name, settings, true) };
        toast(`${name || "The pasted text"} was not opened. Line ${line}: ${message}`, {
          isError: true,
          action: anyway,
        });
        return undefined;
      }
      source.text = await textOf(source.input);
      return () => this.#replace(source, settings);
    });
  }

  #replace(source: Source, settings: Settings): void {
    const [old, oldSettings, wasTyped] = [this.source.text, this.settings, this.#isTyped];
    this.#isTyped = false;
    this.#adopt(source, settings);
    if (wasTyped && old && old !== source.text && !this.isVisiting) {
      toast("Your text was replaced.", { action: { label: "Undo", act: () => void this.edit(old, oldSettings) } });
    }
  }

  #adopt(source: Source, settings: Settings): void {
    [this.source, this.settings] = [source, settings];
    if (this.model.state.log) clearError();
    if (!this.isVisiting && source.text !== null && source.text.length <= MOST_TEXT_BYTES)
      saveDraft({ log: source.text, settings });
    for (const listener of this.#listeners) listener();
  }

  async #read(input: string | Blob, settings: Settings, accept?: Accept): Promise<boolean> {
    try {
      return await this.model.open(input, settings, accept);
    } catch (error) {
      toast((error as Error).message, { isError: true });
      return false;
    }
  }
}

/** Nothing to draw, and no line or pattern to put right. */
function isHopeless({ ok, events, pattern, diagnostics }: Summary): boolean {
  const { code } = diagnostics[0] ?? {};
  return (
    !ok &&
    events === 0 &&
    (code === "limit" || (pattern === null && (code === "unknown-format" || code === "empty-input")))
  );
}

async function textOf(input: string | Blob): Promise<string | null> {
  if (typeof input === "string") return input;
  const plain = input.size > MOST_TEXT_BYTES ? input : await plainBytes(input, MOST_TEXT_BYTES);
  return plain.size > MOST_TEXT_BYTES ? null : decode(new Uint8Array(await plain.arrayBuffer()));
}
