// How the log was read, in words, and the controls that change it.
import type { VNode } from "preact";
import { Select } from "../../ui/controls.js";
import { model, reread } from "../workspace.js";

const ENDS = { auto: "Automatic", inclusive: "Include their tick", instant: "Are instants" };
const FAULTS = { auto: "Automatic", true: "Are repaired", false: "Are errors" };

export function Reading(): VNode | null {
  if (!model.source.loaded.value) return null;
  const { summary, settings, milliseconds } = model.source.loaded.value;
  const facts = [
    summary.originInWords,
    summary.events >= 100_000 && `Read in ${(milliseconds / 1000).toFixed(2)} s.`,
    summary.endsInWords,
  ];
  /** A field that is being typed in is ahead of the engine. */
  const shown = (name: string, value: string | number | undefined): string | number =>
    document.querySelector<HTMLInputElement>(`[name=${name}]:focus`)?.value ?? value ?? "";
  return (
    <details class="reading">
      <summary>
        {facts.filter(Boolean).join(" ") || "How the log is read:"} <u>Change</u>
      </summary>
      <div class="form">
        {summary.hasWrittenEnds && (
          <>
            <span>Ends</span>
            <Select
              label="Ends"
              options={ENDS}
              value={settings.ends ?? "auto"}
              onChange={(ends) => reread({ ends: ends === "auto" ? undefined : ends })}
            />
          </>
        )}
        <span>Faults</span>
        <Select
          label="Faults"
          options={FAULTS}
          value={String(settings.repair ?? "auto")}
          onChange={(value) => reread({ repair: value === "auto" ? undefined : value === "true" })}
        />
        <span>n</span>
        <input
          type="number"
          name="n"
          aria-label="Functions, n"
          min={0}
          placeholder="Automatic"
          value={shown("n", settings.n)}
          onInput={({ currentTarget: { validity, value } }) =>
            validity.valid && reread({ n: value ? Number(value) : undefined })
          }
        />
        <span>Pattern</span>
        <textarea
          name="pattern"
          aria-label="Pattern"
          spellcheck={false}
          placeholder="{time} {_} {event} {name}"
          value={shown("pattern", settings.pattern ?? summary.pattern)}
          onInput={({ currentTarget: { value } }) => reread({ pattern: value || undefined })}
        />
      </div>
      <p class="muted">
        {
          "{time}, {event}, {name}, {duration}, {thread} and {request} among literal text. {_} is any one field and {...} any text. For a table, list its columns: {name},{start:ms},{end:ms}"
        }
      </p>
    </details>
  );
}
