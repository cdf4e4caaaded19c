// What to mark in the log's lines: events, fields and faults. The element's text box and the page's editor draw these.
import type { Line, Mark, Place, Summary, View } from "#wasm";
import type { Log } from "../../engine/log.js";
import type { Model } from "../../state/model.js";
import { colourOf } from "../swatch.js";

/** A stretch of a line, in the indexes of its string. */
export interface Span {
  from: number;
  to: number;
  class: string;
  /** The event that it holds, if the line has several. */
  event?: Mark;
}

export interface MarkedLine extends Line {
  class: string;
  /** The line's event, if it has just one. */
  event?: Mark;
  spans: Span[];
}

/** `lines` are in order. */
export async function markLines(log: Log, summary: Summary, view: View, lines: Line[]): Promise<MarkedLine[]> {
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const [marks, read] = await Promise.all([
    log.ask("marks", view, first, { line: last.line, column: last.column + last.text.length + 1 }),
    summary.hasFields ? log.ask("fields", lines) : [],
  ]);
  const byLine = new Map(lines.map(({ line }) => [line, [] as Mark[]]));
  for (const mark of marks) byLine.get(mark.line)?.push(mark);
  const faults = summary.diagnostics.filter(
    ({ severity, code, baseline, run = summary.drawn[0] }) =>
      !baseline && run === summary.drawn[0] && severity !== "note" && code !== "empty-input",
  );

  return lines.map((line, at) => {
    // Columns count characters, which a string's indexes do not.
    const characters = [...line.text];
    const isHere = ({ line: number, column }: Place): boolean =>
      number === line.line && column >= line.column && column <= line.column + characters.length;
    const here = (byLine.get(line.line) ?? []).filter(isHere).sort((a, b) => a.column - b.column || a.event - b.event);
    const events = here.filter((mark, index) => mark.column !== here[index - 1]?.column);
    const { fields = [], isPassedOver = false } = read[at] ?? {};
    const tone = faults.find(isHere)?.severity ?? (isPassedOver ? "passed" : "");
    if (events.length > 1) return { ...line, class: tone, spans: eventSpans(characters, line.column, events) };
    const spans = fields.map(({ from, to, role, isAsked }) => ({
      from,
      to,
      class: `field ${role ? `role role-${role}` : ""} ${isAsked ? "asked" : ""}`,
    }));
    return { ...line, class: tone, event: events[0], spans };
  });
}

/** An event reaches to the next one, less the punctuation between them. */
function eventSpans(characters: string[], column: number, events: Mark[]): Span[] {
  let from = characters.slice(0, events[0].column - column).join("").length;
  return events.map((event, at) => {
    const text = characters.slice(event.column - column, (events[at + 1]?.column ?? Infinity) - column).join("");
    from += text.length;
    const start = from - text.length;
    return { from: start, to: start + text.replace(/[\s"'`,;\])]{1,20}$/, "").length, class: "", event };
  });
}

/** The attributes of a line or a span, with its event's colour and how that relates to the other views. */
export function markupOf(
  { view }: Model,
  { class: own, event }: Pick<Span, "class" | "event">,
): Record<string, string> {
  if (!event) return { class: own };
  const names = [own, "event"];
  for (const name of ["pointed", "selected"] as const) {
    const target = view[name].value;
    // The merged view numbers its calls differently.
    const call = view.isMerged.value ? undefined : target?.call;
    if (call ? call.id === event.call : target?.function === event.function) names.push(name);
  }
  if (event.event === view.step.value - 1) names.push("current");
  return { class: names.join(" "), style: colourOf(view, event.function), "data-event": String(event.event) };
}

/** The event whose mark is one of these elements. */
export function eventIn({ view }: Model, elements: Element[]): number | undefined {
  const event = elements.find((element) => element.matches(".event"))?.getAttribute("data-event");
  return event && !view.isMerged.value ? Number(event) : undefined;
}

/** Where the log should be scrolled to: the current step, or else the selected call. */
export const placeToShow = ({ view, lesson }: Model): Place | undefined =>
  lesson.step.value?.place ??
  (view.isMerged.value || view.selected.value?.call?.isBaseline ? undefined : view.selected.value?.call?.places[0]);
