// Draws the marks of the lines in view into the editor, and links them to the other views.
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import type { Line } from "#wasm";
import { eventIn, type MarkedLine, markLines, markupOf } from "../../views/log/marks.js";
import { model } from "../workspace.js";

type LineAt = (doc: Text, from: number, to: number) => Line;

const replace = StateEffect.define<DecorationSet>();
/** The marks move with the typing until the engine's next answer is in. */
const drawn = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, changes }) => effects.find((one) => one.is(replace))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function marks(lineAt: LineAt): Extension {
  const eventAt = ({ target }: Event): number | undefined =>
    eventIn(model, [(target as Element).closest(".event") ?? (target as Element)]);
  const handlers = EditorView.domEventObservers({
    pointermove: (event) => void model.view.point(eventAt(event)),
    pointerleave: () => void model.view.point(),
    click: (click) => {
      const event = eventAt(click);
      if (event !== undefined) void model.view.select(event);
    },
  });
  return [drawn, handlers, ViewPlugin.define((editor) => follow(editor, lineAt))];
}

function follow(
  editor: EditorView,
  lineAt: LineAt,
): { update(update: { viewportChanged: boolean; viewportMoved: boolean }): void; destroy(): void } {
  const moves = signal(0);
  const answer = model.source.follow(async (log, summary) => {
    void moves.value;
    const { doc } = editor.state;
    const parts: { from: number; line: Line }[] = [];
    for (const { from, to } of editor.visibleRanges)
      for (let at = from; at <= to; at = doc.lineAt(at).to + 1) parts.push({ from: at, line: lineAt(doc, at, to) });
    const lines = parts.length
      ? await markLines(
          log,
          summary,
          model.view.focus.value,
          parts.map(({ line }) => line),
        )
      : [];
    return { doc, lines: lines.map((line, at) => ({ ...line, from: parts[at].from })) };
  });
  const stop = effect(() => {
    const { doc, lines = [] } = answer.value ?? {};
    const set = Decoration.set(
      lines.flatMap((line) => decorations(line, doc?.lineAt(line.from).from ?? 0)),
      true,
    );
    // An editor takes no change while it is in the middle of one.
    queueMicrotask(() => doc === editor.state.doc && editor.dispatch({ effects: replace.of(set) }));
  });
  return {
    update: ({ viewportMoved }) => void (viewportMoved && moves.value++),
    destroy: () => {
      answer.stop();
      stop();
    },
  };
}

function decorations(line: MarkedLine & { from: number }, start: number): ReturnType<Decoration["range"]>[] {
  const spans = line.spans.filter(({ from, to }) => from < to);
  return [
    Decoration.line({ attributes: markupOf(model, { ...line, class: `line ${line.class}` }) }).range(start),
    ...spans.map((span) =>
      Decoration.mark({ attributes: markupOf(model, span) }).range(line.from + span.from, line.from + span.to),
    ),
  ];
}
