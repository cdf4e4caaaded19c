// How the log was read, in words, and the controls that change it.
import type { Summary } from "../engine/answers.js";
import { count, fill, h, select } from "../view/dom.js";
import type { Workspace } from "./workspace.js";

const FORMATS: Record<Summary["format"], string> = {
  log: "",
  table: "A table: ",
  "app-log": "An app log: ",
  chrome: "A Chrome trace: ",
  speedscope: "A speedscope profile: ",
};

export function readingView(workspace: Workspace): HTMLElement {
  const { model } = workspace;
  const ends = select(
    "Ends",
    { auto: "Automatic", inclusive: "Include their tick", instant: "Are instants" },
    (value) => {
      void workspace.reread({ ends: value === "auto" ? undefined : value });
    },
  );
  const repair = select("Faults", { auto: "Automatic", true: "Are repaired", false: "Are errors" }, (value) => {
    void workspace.reread({ repair: value === "auto" ? undefined : value === "true" });
  });
  const setN = (): void => void (n.validity.valid && workspace.reread({ n: n.value ? n.valueAsNumber : undefined }));
  const n = h("input", { type: "number", min: 0, placeholder: "Automatic", oninput: setN });
  // Each keystroke reads the log again, which is the pattern's preview: the lines that match get their marks.
  const setPattern = (): void => void workspace.reread({ pattern: pattern.value || undefined });
  const pattern = h("textarea.pattern", {
    rows: 2,
    spellcheck: "false",
    placeholder: "{time} {_} {event} {name}",
    oninput: setPattern,
  });
  const help =
    "{time}, {event}, {name} and {thread} among literal text. {_} is any one field and {...} any text. For a table, list its columns: {name},{start:ms},{end:ms}";
  const patternField = h("div.stack", {}, h("label.stack", {}, "Pattern", pattern), h("p.muted", {}, help));

  const field = (label: string, control: HTMLElement): HTMLElement => h("label.field", {}, label, control);
  const [facts, meaning] = [h("p.muted"), h("span")];
  const fields = h("div.stack", {}, field("Ends", ends), field("Faults", repair), field("Functions, n", n));
  const details = h("details.reading", {}, h("summary", {}, meaning, " ", h("u", {}, "Change")), fields);
  const element = h("div.stack", {}, facts, details);

  model.watch(["summary"], ({ summary, settings, layout }) => {
    if (!summary) return;
    const tracks = layout.names.length > 1 ? `, ${count(layout.names.length, "track")}` : "";
    const origin = summary.origin === "0" || summary.format !== "log" ? "" : ` Times count from ${summary.origin}.`;
    const took = summary.events >= 100_000 ? ` Read in ${(summary.milliseconds / 1000).toFixed(2)} s.` : "";
    fill(
      facts,
      summary.ok &&
        `${FORMATS[summary.format]}${count(summary.events, "event")}, ${count(summary.functions, "function")}${tracks}.${origin}${took}`,
    );
    fill(meaning, summary.ends === "inclusive" ? "An end includes its tick." : "Ends are instants.");
    [ends.value, repair.value] = [settings.ends ?? "auto", String(settings.repair ?? "auto")];
    if (!n.matches(":focus")) n.value = String(settings.n ?? "");
    // Moving the field would take the focus from it.
    if (pattern.matches(":focus")) return;
    pattern.value = settings.pattern ?? summary.pattern ?? "";
    const isNeeded = pattern.value !== "" || summary.diagnostics[0]?.code === "unknown-format";
    (isNeeded ? element : fields).append(patternField);
  });
  return element;
}
