// What the element has worked out from its attributes, for its widget to follow.
import { type Signal, signal } from "@preact/signals";
import type { Shaped } from "#wasm";
import { type Showing, showingOf } from "./attributes.js";

export class FigureState {
  readonly showing: Signal<Showing>;
  /** The view that the author asked for, and what was wrong with the asking. */
  readonly shaped = signal<Shaped>({ view: {}, mistakes: [] });
  /** What is wrong with the other attributes. */
  readonly mistakes = signal<string[]>([]);
  /** The log's text, or `null` if it is too long to hold. */
  readonly text = signal<string | null>(null);
  /** The same for the earlier run, if there is one. */
  readonly baselineText = signal<string | null>();
  /** Whether a picture shows in place of the live figure, or did so. */
  readonly picture = signal<"none" | "shown" | "gone">("none");
  readonly isDark = signal(false);

  constructor(element: Element) {
    this.showing = signal(showingOf(element));
  }
}
