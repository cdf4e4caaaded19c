// The Embed dialog, where an author shapes what is on show into a figure and takes it away.

import { useComputed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Core } from "../../engine/host.js";
import { core } from "../../engine/load.js";
import { written } from "../../engine/options.js";
import { fitsTextBox } from "../../engine/text.js";
import { useAnswer } from "../../state/model.js";
import { allOf } from "../../state/stored.js";
import { Button, CopyButton } from "../../ui/controls.js";
import { showDialog } from "../../ui/dialog.js";
import type { Run } from "../documents/runs.js";
import { update } from "../documents/shelf.js";
import { current, model, shown } from "../workspace.js";
import { download, fileName } from "./download.js";
import { FigureForm } from "./figure-form.js";
import { fragmentOfPage } from "./link.js";
import { COLUMN, Preview } from "./preview.js";
import { type Attributes, iframe, tag } from "./snippets.js";

/** In characters. More would bury the text of the page around it. */
const MOST_INLINE = 5000;

/** The attributes that say how the log is read, and where its lesson stands. */
function attributesOfPage({ writeList }: Core): object {
  const { source, view, lesson } = model;
  const { list, names, ...settings } = source.loaded.value?.settings ?? {};
  const step = lesson.quiz.value ? 0 : view.step.value;
  const hasLists = (source.summary.value?.lists ?? 0) > 1;
  return {
    mode: lesson.quiz.value ? "quiz" : step ? "steps" : undefined,
    step: step || undefined,
    names: names && writeList(names, ","),
    list: hasLists ? (list ?? 0) + 1 : undefined,
    ...settings,
  };
}

/** What of the view the element has no attribute for. */
function leftOut(): string {
  const { search, trackFilter, folded, centre } = model.view.current.value;
  const formulation = model.lesson.formulation.value !== "A";
  const parts = {
    search,
    "track filter": trackFilter,
    "folded tracks": folded?.length,
    "view of callers and callees": centre !== undefined,
    formulation,
    "other runs": allOf(shown.value).length > 2,
  };
  return new Intl.ListFormat("en").format(
    Object.entries(parts).flatMap(([name, value]) => (value ? [`the ${name}`] : [])),
  );
}

interface Inputs {
  /** The attributes that hold the runs, or their addresses. */
  attributes: Attributes;
  /** The files that have to lie beside the page. */
  files: { attribute: string; name: string; input: string | Blob }[];
}

function inputs(): Inputs {
  const { baseline, ...own } = current.value;
  const name = own.name || (model.source.summary.value?.program ? "program.recording" : "calls.log");
  const before = (baseline?.name !== name && baseline?.name) || `before-${name}`;
  const runs = [{ ...own, name, attribute: "src", inline: "log" }];
  if (baseline) runs.push({ ...baseline, name: before, attribute: "baseline", inline: "baseline-log" });
  const isInline = ({ text }: Run): boolean => text !== null && fitsTextBox(text) && text.length <= MOST_INLINE;
  const pairs = runs.map((run) =>
    isInline(run) ? [run.inline, run.text?.trimEnd()] : [run.attribute, encodeURIComponent(run.name)],
  );
  return { attributes: Object.fromEntries(pairs), files: runs.filter((run) => !isInline(run)) };
}

export const showEmbed = async (): Promise<void> =>
  showDialog("Embed", <Embed engine={await core()} />, { isWide: true });

function Embed({ engine }: { engine: Core }): VNode {
  const { source, view } = model;
  const [{ attributes: ofInputs, files }, changes] = [inputs(), useComputed(() => shown.value.figure ?? {})];
  const ofView = useAnswer((log) => log.ask("optionsOf", view.current.value));
  const attributes = useComputed<Attributes>(() => {
    const all: Record<string, unknown> = {
      ...attributesOfPage(engine),
      ...Object.fromEntries(ofView.value ?? []),
      ...changes.value,
      ...ofInputs,
    };
    if ("mode" in changes.value && changes.value.mode !== "steps") all.step = "";
    const texts = Object.entries(all).map(([name, value]) => [name, String(value ?? "")]);
    return Object.fromEntries(texts.filter(([, text]) => text));
  });
  const figure = useAnswer((log) => log.ask("figureView", written(attributes.value), true)).value;
  const heaviest = useAnswer((log) =>
    log.ask("rows", view.focus.value, { by: "exclusive", reversed: false, first: 0, most: 1 }),
  ).value;
  const html = useAnswer((log) => log.ask("figure", written(attributes.value))).value;
  const fragment = useAnswer(async () => (await fragmentOfPage()) ?? "").value;

  const { theme, step, mode } = attributes.value;
  const picture = async (): Promise<string> => {
    const options = written({ width: COLUMN, theme, step });
    return (await source.ask((log) => log.ask("svg", figure?.view ?? {}, options))) ?? "";
  };
  const page = location.protocol === "file:" ? "exclusive-time.html" : location.href.split(/[?#]/)[0];
  const [lost, { ok, unit = "ticks", steps = 0 } = {}] = [leftOut(), source.summary.value];
  return (
    <div class="embed">
      <Preview attributes={attributes.value} />
      <div class="stack">
        <FigureForm
          attributes={attributes.value}
          parts={figure?.view.style?.parts ?? []}
          name={heaviest?.rows[0]?.label ?? "parse"}
          unit={unit === "ticks" ? "" : unit}
          canStep={steps > 0 && !attributes.value.slow && !attributes.value.request}
          onChange={(changed) => update({ ...shown.value, figure: { ...changes.value, ...changed } })}
        />
        {lost && <p class="caveat warning">A figure cannot hold {lost}. The iframe can.</p>}
        {files.map(({ attribute, name, input }) => (
          <p key={attribute} class="caveat">
            {attribute === "src" ? "This log is too long to write into a page, so put its file" : "Put the earlier run"}{" "}
            beside the page. It goes live only on a server, not from disk.{" "}
            <Button class="link" onClick={() => download(name, () => new Blob([input]))}>
              Save {name}
            </Button>
          </p>
        ))}
        <Snippet title="HTML tag" code={tag(html ?? "")} />
        <Snippet title="Fenced block" code={engine.writeFence(written(attributes.value))}>
          Both need <code>exclusive-time.lazy.js</code> on your site, with <code>exclusive-time.js</code> beside it.
          They are built with this page.
        </Snippet>
        {ok && mode !== "quiz" && (
          <div class="controls">
            <h3 class="grow">Picture</h3>
            <CopyButton text={picture}>Copy SVG</CopyButton>
            <Button
              onClick={() =>
                download(fileName(".svg"), async () => new Blob([await picture()], { type: "image/svg+xml" }))
              }
            >
              Save SVG
            </Button>
          </div>
        )}
        {fragment === "" && (
          <p class="muted">
            There is no iframe, since this log is too long for a link. Frame the exported HTML page, with ?compact after
            its name.
          </p>
        )}
        {fragment && (
          <Snippet title="Iframe" code={iframe(page, theme, fragment)}>
            It shows the page's own view. Of the options above, it takes only the theme.
            {location.protocol === "file:" && ` Put a copy of this page's file on your site, as ${page}.`}
          </Snippet>
        )}
      </div>
    </div>
  );
}

function Snippet({ title, code, children }: { title: string; code: string; children?: ComponentChildren }): VNode {
  return (
    <div class="stack">
      <div class="controls">
        <h3 class="grow">{title}</h3>
        <CopyButton text={() => code}>Copy</CopyButton>
      </div>
      <textarea class="snippet" aria-label={title} readOnly rows={3} value={code} />
      <p class="muted">{children}</p>
    </div>
  );
}
