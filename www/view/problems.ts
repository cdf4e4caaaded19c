// Diagnostics, grouped by kind, with their fixes as buttons.
import type { Place } from "../engine/answers.js";
import type { Settings } from "../engine/settings.js";
import type { Diagnostic } from "../report.js";
import { button, type Child, count, fill, h } from "./dom.js";
import type { Model } from "./model.js";

export interface ProblemActions {
  reread(changes: Settings): void;
  /** Shows a place in the log, where the log is on show. */
  show?(place: Place): void;
}

const UNREPAIRABLE = ["limit", "unknown-format", "empty-input"];

export function problemsView(model: Model, { reread, show }: ProblemActions): HTMLElement {
  const element = h("div.problems", { "aria-live": "polite", part: "problems" });

  const told = (diagnostic: Diagnostic): HTMLElement => {
    const { line, event, message } = diagnostic;
    const where = `Line ${line}${event === undefined ? "" : `, event ${event}`}`;
    return h(
      "p",
      {},
      show ? button(where, () => show(diagnostic), { class: "link" }) : h("strong", {}, where),
      `: ${message}`,
    );
  };

  const fixes = ({ code, severity }: Diagnostic): Child[] => {
    const { summary, settings } = model.state;
    const sharesTick = (code === "tick-claimed-twice" || code === "overlap") && summary?.ends === "inclusive";
    const others = Array.from(
      { length: code === "several-logs" ? Math.min(summary?.lists ?? 0, 20) : 0 },
      (_, list) => list,
    );
    return [
      sharesTick && button("Read ends as instants", () => reread({ ends: "instant" })),
      severity === "error" && !UNREPAIRABLE.includes(code) && button("Repair", () => reread({ repair: true })),
      severity === "error" &&
        code === "unknown-format" &&
        summary?.pattern &&
        !settings.pattern &&
        button("Use this pattern", () => reread({ pattern: summary.pattern ?? "" })),
      ...others.map((list) => list !== (settings.list ?? 0) && button(`Show log ${list + 1}`, () => reread({ list }))),
    ];
  };

  const group = (all: Diagnostic[]): HTMLElement => {
    const [first, ...rest] = all;
    const cases = all.reduce((sum, one) => sum + (one.count ?? 1), 0);
    const noun = first.severity === "warning" ? "repair" : "fault";
    const more =
      rest.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${count(cases, noun)} of this kind (${first.code})`),
        h("div.more", { tabindex: 0 }, ...rest.map(told)),
      );
    return h(`div.problem.${first.severity}`, {}, told(first), more, h("div.controls", {}, ...fixes(first)));
  };

  model.watch(["summary", "failure", "quiz"], ({ summary, failure, quiz }) => {
    const groups = new Map<string, Diagnostic[]>();
    // A repair's message can give the answer away.
    for (const one of summary?.diagnostics.filter(({ severity }) => !quiz || severity === "error") ?? []) {
      groups.set(one.code, [...(groups.get(one.code) ?? []), one]);
    }
    const partial =
      summary &&
      !summary.ok &&
      summary.events > 0 &&
      h("p.partial", {}, "Partial chart: it shows only what comes before the fault.");
    fill(
      element,
      failure && h("div.problem.error", {}, h("p", {}, failure)),
      ...[...groups.values()].map(group),
      partial,
    );
  });
  return element;
}
