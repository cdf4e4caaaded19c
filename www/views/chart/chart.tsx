// The chart. It tells Rust about its box and what is marked, paints the scene that comes back, and listens.
import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Call, Hit, Screen } from "#wasm";
import type { Log } from "../../engine/log.js";
import { useAnswer, useModel, useWatch } from "../../state/model.js";
import type { Ask } from "../../state/source.js";
import { TALLEST } from "../../ui/dom.js";
import { useSize } from "../../ui/size.js";
import { listenToGestures, type Point } from "./gestures.js";
import { KEY_HELP, listenToKeys } from "./keys.js";
import { NoteTexts } from "./notes.js";
import { Painter } from "./paint.js";
import { Tooltip } from "./tooltip.js";

interface Props {
  /** A guest in someone's page is as high as its content, paints only when seen, and leaves the plain wheel to that page. */
  isGuest: boolean;
  /** A still figure has no room for a playhead, and no marks to fold its tracks. */
  isStill?: ReadonlySignal<boolean>;
  /** Whether the bars grow or shrink to fill the box, as a lesson's do. */
  fillsBox?: ReadonlySignal<boolean>;
}

export function Chart({ isGuest, isStill, fillsBox }: Props): VNode {
  const model = useModel();
  const { source, view, lesson } = model;
  const [scroller, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [scrollTop, pointer, voice, height] = [useSignal(0), useSignal<Point>(), useSignal(""), useSignal(0)];
  const size = useSize(scroller, isGuest);
  /** Everything grows with the font, for a projector. */
  const unit = useComputed(() => size.value.fontSize / 14);
  /** How many pixels of tracks go by for each pixel of scrolling. */
  const gearing = useComputed(() => Math.max(1, (height.value - size.value.height) / (TALLEST - size.value.height)));
  const scrolled = useComputed(() => (scrollTop.value * gearing.value) / unit.value);
  const painter = useComputed(() => {
    void view.restyled.value;
    return new Painter(canvas.current as HTMLCanvasElement);
  });
  const screen = useComputed<Screen>(() => ({
    width: size.value.width / unit.value,
    height: size.value.height / unit.value,
    room: fillsBox?.value ? size.value.room / unit.value : 0,
    scrolled: scrolled.value,
    hasFoot: !isStill?.value,
    isLive: !isStill?.value,
    playhead: lesson.step.value && { x: lesson.step.value.x, edge: lesson.step.value.edge },
  }));

  const picture = useAnswer(async (log) => {
    const [box, { widths }] = [size.value, size.value.width ? painter.value : { widths: [] }];
    if (view.layout.value?.log !== log || !box.width) return undefined;
    const marks = { ...view.marks.value, ...lesson.marks.value, widths };
    return { ...(await log.ask("scene", view.onScreen.value, { ...screen.value, ...marks })), log, box };
  });
  const notes = useAnswer((log) => {
    if (!view.style.value.notes?.length && !source.summary.value?.isCut) return undefined;
    // Off screen there is no width yet, and a screen reader wants them all the same.
    return log.ask("notes", view.onScreen.value, size.value.width / unit.value || 600);
  });

  const request = useMemo(() => ({ frame: 0 }), []);
  useWatch(() => {
    const [shown, element] = [picture.value, canvas.current as HTMLCanvasElement];
    // The picture of the log before stays as it is, until that of the new one comes.
    if (!shown || shown.log !== source.loaded.value?.log) return;
    const whole = Math.ceil(shown.scene.height * unit.peek());
    if (whole !== height.peek()) {
      [height.value, element.hidden] = [whole, !whole];
      (element.parentElement as HTMLElement).style.height = `${Math.min(whole, TALLEST)}px`;
      size.measure();
      // A box that is as high as its content has only now got its size, and is asked about again.
      if (size.peek() !== shown.box) return;
    }
    cancelAnimationFrame(request.frame);
    const [{ width }, tall] = [shown.box, Math.min(shown.box.height, whole)];
    request.frame = requestAnimationFrame(() => painter.peek().paint(shown, width, tall, unit.peek()));
    void source.announce(shown.log);
  });

  const scrollTo = (top: number | undefined): void => {
    if (top !== undefined) scroller.current?.scrollTo(0, (top * unit.peek()) / gearing.peek());
  };
  const reveal = async (topOf: Ask<number | undefined>): Promise<void> => {
    await source.caughtUp();
    if (height.peek() > size.peek().height) scrollTo(await source.ask(topOf));
  };
  const revealRow = (track: number, row: number): Promise<void> =>
    reveal((log) => log.ask("scrollTo", view.current.peek(), screen.peek(), track, row));
  const [call, step, layout] = [view.selected.value?.call, lesson.step.value, view.layout.value];
  useLayoutEffect(() => size.measure(), [layout, source.loaded.value, call]);
  useLayoutEffect(
    () => void (scrollTop.peek() && scroller.current?.scrollTo(0, 0)),
    [layout?.log, view.kind.value, view.centre.value],
  );
  useLayoutEffect(() => void (call && revealRow(call.track, call.depth + 1)), [call, layout?.rows]);
  useLayoutEffect(() => void (step && revealRow(step.track, step.depth)), [step]);
  useLayoutEffect(
    () => void (layout?.tellingRow && !call && revealRow(layout.tracks.at(-1) ?? 0, layout.tellingRow)),
    [layout?.log, layout?.request],
  );
  const chosen = call ? undefined : view.selected.value?.function;
  useLayoutEffect(() => {
    if (chosen !== undefined)
      void reveal((log) => log.ask("scrollToFunction", view.onScreen.peek(), screen.peek(), chosen));
  }, [chosen]);

  const hit = (log: Log, { x, y }: Point): Promise<Hit> =>
    log.ask("hit", view.onScreen.value, screen.value, x / unit.value, y / unit.value);
  const isOnRuler = ({ y }: Point): boolean => y < (picture.peek()?.scene.ruler ?? 0) * unit.peek();
  const under = useAnswer((log) => pointer.value && hit(log, pointer.value));
  useWatch(() => {
    const [point, { call, title, scroll } = {}] = [pointer.peek(), under.value];
    const cursor = point && isOnRuler(point) ? "col-resize" : (call ?? title ?? scroll) === undefined ? "" : "pointer";
    (canvas.current as HTMLCanvasElement).style.cursor = cursor;
    void view.point(call);
  });
  useLayoutEffect(() => {
    // Each click and key acts on what the one before has selected, however fast they come.
    let last: Promise<unknown> = Promise.resolve();
    const inTurn = (act: () => unknown): void => {
      last = last.then(act);
    };
    let tapped: Call | undefined;
    const tap = async (point: Point): Promise<void> => {
      const { call, title, scroll } = (await source.ask((log) => hit(log, point))) ?? {};
      tapped = call === undefined ? undefined : await view.select(call);
      if (title !== undefined) view.toggleTrack(title);
      else if (scroll !== undefined) scrollTo(scroll);
      else if (!tapped) view.selected.value = undefined;
    };
    listenToKeys(model, canvas.current as HTMLCanvasElement, voice, inTurn);
    listenToGestures(model, {
      canvas: canvas.current as HTMLCanvasElement,
      across: ({ x }) => (x / unit.value - 2) / (size.value.width / unit.value - 4),
      takesPlainWheel: () =>
        !isGuest && height.value <= size.value.height + 1 && document.body.scrollHeight <= innerHeight,
      isOnRuler,
      hover: (point) => {
        pointer.value = point;
      },
      tap: (point) => {
        pointer.value = point;
        inTurn(() => tap(point));
      },
      doubleClick: () => inTurn(() => (tapped ? view.enter(tapped) : view.zoomTo())),
    });
  }, []);

  const onScroll = (): void => {
    scrollTop.value = scroller.current?.scrollTop ?? 0;
  };
  return (
    <div class={notes.value?.length ? "chart noted" : "chart"}>
      <div class="chart-scroller" ref={scroller} onScroll={onScroll}>
        <div>
          {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys for itself */}
          <canvas ref={canvas} hidden tabIndex={0} role="application" aria-label={`Call chart. ${KEY_HELP}`} />
        </div>
      </div>
      {notes.value && Boolean(layout?.tracks.length) && <NoteTexts notes={notes.value} />}
      <Tooltip at={pointer} />
      <div class="unseen" aria-live="polite">
        {voice}
      </div>
    </div>
  );
}
