// What the element has worked out from its attributes, for its widget to follow.
import { signal } from "@preact/signals";
import type { Checked, FigureView } from "#wasm";

export class FigureState {
  readonly options = signal<Partial<Checked> & { page?: string | undefined; isListStated?: boolean }>({});
  /** The view that the author asked for, and what was wrong with the asking. */
  readonly figure = signal<FigureView>({ view: {}, mistakes: [] });
  /** The log's text, or `null` if it is too long to hold. */
  readonly text = signal<string | null>(null);
  /** The same for the earlier run, if there is one. */
  readonly baselineText = signal<string | null>();
  /** Whether a picture shows in place of the live figure, or did so. */
  readonly picture = signal<"none" | "shown" | "gone">("none");
  readonly isDark = signal(false);
}
