// The chart. It keeps the engine's last answer, and repaints that at once while the next is on its way.
import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useAnswer, useModel, useWatch } from "../../state/model.js";
import { TALLEST } from "../../ui/dom.js";
import { useSize } from "../../ui/size.js";
import { Geometry } from "./geometry.js";
import { listenToGestures, type Point } from "./gestures.js";
import { KEY_HELP, listenToKeys } from "./keys.js";
import { NoteTexts } from "./notes.js";
import { paint } from "./paint.js";
import { readPalette } from "./palette.js";
import { Pen } from "./pen.js";
import { type Bar, barAt, toPicture } from "./scene.js";
import { Tooltip } from "./tooltip.js";

/** How much more than the viewport is asked for on each side, so that panning has something to show. */
const MARGIN = 0.15;

interface Props {
  /** A guest in someone's page is as high as its content, paints only when seen, and leaves the plain wheel to that page. */
  isGuest: boolean;
  /** A still figure has no room for a playhead, and no marks to fold its tracks. */
  isStill?: ReadonlySignal<boolean>;
}

export function Chart({ isGuest, isStill }: Props): VNode {
  const model = useModel();
  const { source, view, lesson } = model;
  const [scroller, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [scrollTop, pointer, voice] = [useSignal(0), useSignal<Point>(), useSignal("")];
  const size = useSize(scroller, isGuest);
  const geometry = useComputed(() => {
    const { fontSize, room } = size.value;
    const { tracks = [], allTracks = 0, hasStrip = true } = view.layout.value ?? {};
    return new Geometry(tracks, fontSize, { hasTitles: allTracks > 1, hasStrip, hasFoot: !isStill?.value, room });
  });
  const plotWidth = useComputed(() => size.value.width - geometry.value.gutter - 2);
  /** How many pixels of tracks go by for each pixel of scrolling. */
  const gearing = useComputed(() =>
    Math.max(1, (geometry.value.height - size.value.height) / (TALLEST - size.value.height)),
  );
  const scrolled = useComputed(() => Math.round(scrollTop.value * gearing.value));

  const picture = useAnswer(async (log) => {
    const [{ from, to }, top] = [view.viewport.value, scrolled.value];
    if (view.layout.value?.log !== log || plotWidth.value <= 0) return undefined;
    const tracks = geometry.value.rowsBetween(top - 60, top + size.value.height + 60);
    const margin = (to - from) * MARGIN;
    const region = { from: from - margin, to: to + margin, zoom: plotWidth.value / (to - from), tracks };
    return { ...toPicture(await log.ask("scene", view.current.value, region)), log };
  });
  const notes = useAnswer((log) => {
    if (!view.look.value.notes?.length && !source.summary.value?.isCut) return undefined;
    // Off screen there is no width yet, and a screen reader wants them all the same.
    const pixels = plotWidth.value > 0 ? plotWidth.value / geometry.value.unit : 600;
    return log.ask("notes", { ...view.current.value, zoom: view.viewport.value }, pixels);
  });
  const scale = useComputed(() => size.value.ratio * geometry.value.unit);
  const palette = useComputed(() => {
    void view.restyled.value;
    return readPalette(canvas.current as HTMLCanvasElement, scale.value);
  });

  const request = useMemo(() => ({ frame: 0 }), []);
  useWatch(() => {
    const [shown, { width, height }, viewport] = [picture.value, size.value, view.viewport.value];
    // The picture of the log before stays as it is, until that of the new one comes.
    if (!shown || shown.log !== source.loaded.value?.log || plotWidth.value <= 0) return;
    const frame = {
      picture: shown,
      geometry: geometry.value,
      scrolled: scrolled.value,
      width,
      height,
      range: view.layout.value?.range,
      isSearching: view.search.value !== "",
      pointed: view.pointed.value,
      selected: view.selected.value,
      playhead: lesson.step.value,
      revealed: lesson.revealed.value,
      horizon: lesson.horizon.value,
      miscounts: lesson.miscounts.value,
      notes: notes.value ?? [],
      hasFoldMarks: !isStill?.value,
    };
    const pen = new Pen(canvas.current as HTMLCanvasElement, palette.value, frame.geometry, viewport, width - 2);
    cancelAnimationFrame(request.frame);
    request.frame = requestAnimationFrame(() => paint(pen, frame));
    void source.announce(shown.log);
  });

  const scrollToRow = (track: number, row: number): void => {
    const band = geometry.value.bandOf(track);
    if (!band || !scroller.current) return;
    const top = geometry.value.rowTop(band, Math.min(row, band.depth));
    const room = size.peek().height - geometry.value.ruler - geometry.value.pitch;
    if (top < scrolled.peek() || top > scrolled.peek() + room)
      scroller.current.scrollTop = (top - room / 2) / gearing.peek();
  };
  const [{ call } = { call: undefined }, step, layout] = [view.selected.value, lesson.step.value, view.layout.value];
  useLayoutEffect(() => size.measure(), [layout, source.loaded.value]);
  useLayoutEffect(() => void (scrollTop.peek() && scroller.current?.scrollTo(0, 0)), [layout?.log, view.kind.value]);
  useLayoutEffect(
    () => call && scrollToRow(call.track, call.depth + 1),
    [call, layout?.tracks.length, geometry.value.height],
  );
  useLayoutEffect(() => step && scrollToRow(step.track, step.depth), [step]);

  /** The bar at a point, or the number of the track whose title is there. */
  const hit = ({ x, y }: Point): Bar | number | undefined => {
    const { ruler, gutter, title } = geometry.value;
    const top = y - ruler + scrolled.value;
    const [band] = y < ruler ? [] : geometry.value.bandsBetween(top, top);
    const at = band && geometry.value.rowAt(band, top);
    if (at === -1) return title && !isStill?.value ? band.index : undefined;
    const row = picture.value?.rows.find(({ track, row }) => track === band?.index && row === at);
    const { from, to } = view.viewport.value;
    const perPixel = (to - from) / plotWidth.value;
    return row && x > gutter - 3 ? barAt(row, from + (x - gutter) * perPixel, 2 * perPixel) : undefined;
  };
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const isOnRuler = ({ y }: Point): boolean => y < geometry.value.ruler;
    const hover = (point: Point | undefined): void => {
      const under = point && hit(point);
      pointer.value = point;
      element.style.cursor = point && isOnRuler(point) ? "col-resize" : under === undefined ? "" : "pointer";
      void view.point(typeof under === "object" ? under.call : undefined);
    };
    const tap = (point: Point): void => {
      const under = hit(point);
      hover(point);
      if (typeof under === "object") void view.select(under.call);
      else if (under === undefined) view.selected.value = undefined;
      else view.toggleTrack(under);
    };
    listenToKeys(model, element, voice);
    listenToGestures(model, {
      canvas: element,
      across: ({ x }) => (x - geometry.value.gutter) / plotWidth.value,
      takesPlainWheel: () =>
        !isGuest && geometry.value.height <= size.value.height + 1 && document.body.scrollHeight <= innerHeight,
      isOnRuler,
      hover,
      tap,
    });
  }, []);

  const onScroll = (): void => {
    scrollTop.value = scroller.current?.scrollTop ?? 0;
  };
  const height = layout?.tracks.length ? Math.ceil(Math.min(geometry.value.height, TALLEST)) : 0;
  return (
    <div class={notes.value?.length ? "chart noted" : "chart"}>
      <div class="chart-scroller" ref={scroller} onScroll={onScroll}>
        <div style={{ height: `${height}px` }}>
          {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys for itself */}
          <canvas
            ref={canvas}
            hidden={!height}
            tabIndex={0}
            role="application"
            aria-label={`Call chart. ${KEY_HELP}`}
          />
        </div>
      </div>
      {notes.value && height > 0 && <NoteTexts notes={notes.value} gutter={geometry.value.gutter} />}
      <Tooltip at={pointer} />
      <div class="unseen" aria-live="polite">
        {voice}
      </div>
    </div>
  );
}
