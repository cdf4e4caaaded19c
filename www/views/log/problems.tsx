// Diagnostics, grouped by kind, with what can be done about each as buttons.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice, Diagnostic, Fix, Place, Settings } from "#wasm";
import { useAnswer, useModel } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";

export interface Remedies {
  reread(changes: Settings): void;
  /** The log's text, if it can be edited. */
  text(): string | undefined;
  edit(fix: Fix): void;
  /** Shows a place in the log, where the log is on show. */
  show?(place: Place): void;
  /** How an author writes a choice down, where a click does not last. */
  spell?(choice: Choice): string;
}

/** What stands beside the answer, since it decides what the answer is. The rest are notes. */
const isUrgent = ({ severity, code }: Diagnostic): boolean =>
  severity === "error" || code === "ambiguous" || code === "several-logs" || code === "run-stopped";

export const notesIn = (diagnostics: Diagnostic[]): Diagnostic[] => diagnostics.filter((one) => !isUrgent(one));

/** Only what the choice states, so that an earlier answer to another question stays. */
const settingsOf = ({ label: _, ...settings }: Choice): Settings => settings;

interface ProblemsProps {
  remedies: Remedies;
  /** Those in a figure's options. */
  mistakes?: string[];
  /** Whether an author has said which of several lists is meant. */
  isListStated?: boolean | undefined;
}

export function Problems({ remedies, mistakes = [], isListStated = false }: ProblemsProps): VNode {
  const { source, lesson } = useModel();
  const { summary, settings = {} } = source.loaded.value ?? {};
  const answered = useSignal<{ choice: Choice; before: Settings }>();
  const choose = (choice: Choice): void => {
    answered.value = { choice, before: { pattern: settings.pattern, ends: settings.ends } };
    remedies.reread(settingsOf(choice));
  };
  const { choice, before = {} } = answered.value ?? {};
  const isInUse =
    choice && Object.entries(settingsOf(choice)).every(([key, value]) => settings[key as "ends"] === value);
  const isAnswered = ({ code }: Diagnostic): boolean => code === "several-logs" && isListStated;
  // A question quotes figures, which would give a quiz's answer away.
  const shown = summary?.diagnostics.filter((one) =>
    lesson.hidesFigures.value ? one.severity === "error" : isUrgent(one) && !isAnswered(one),
  );
  // The button that was pressed is gone now, so the focus goes to what took its place.
  const box = useRef<HTMLDivElement>(null);
  const hadFocus = box.current?.matches(":focus-within");
  useLayoutEffect(() => void (hadFocus && box.current?.querySelector("button")?.focus()), [summary]);
  return (
    <div class="problems" aria-live="polite" part="problems" ref={box}>
      {source.failure.value && <p class="problem error">{source.failure}</p>}
      {mistakes.map((mistake) => (
        <p key={mistake} class="problem error">
          {mistake}
        </p>
      ))}
      <Groups diagnostics={shown ?? []} remedies={remedies} choose={choose} />
      {isInUse && (
        <p class="muted" part="question">
          You chose “{choice.label}”.{" "}
          {remedies.spell && (
            <>
              To keep that, write <code>{remedies.spell(choice)}</code>.{" "}
            </>
          )}
          <Button class="link" onClick={() => remedies.reread(before)}>
            Ask again
          </Button>
        </p>
      )}
      {summary?.partial && <p class="muted">{summary.partial}</p>}
    </div>
  );
}

export function Notes({ remedies, least = "note" }: { remedies: Remedies; least?: "note" | "warning" }): VNode {
  const { source, lesson } = useModel();
  // A repair's message can give the answer away.
  const all = lesson.hidesFigures.value ? [] : notesIn(source.summary.value?.diagnostics ?? []);
  const notes = all.filter(({ severity }) => least === "note" || severity !== "note");
  return (
    <div class="problems" part="problems">
      <Groups diagnostics={notes} remedies={remedies} choose={(choice) => remedies.reread(settingsOf(choice))} />
    </div>
  );
}

interface GroupProps {
  diagnostics: Diagnostic[];
  remedies: Remedies;
  choose(choice: Choice): void;
}

function Groups({ diagnostics, ...rest }: GroupProps): VNode {
  const kindOf = (one: Diagnostic): string => (one.code === "ambiguous" ? one.message : `${one.code} ${one.baseline}`);
  return (
    <>
      {[...new Set(diagnostics.map(kindOf))].map((kind) => (
        <Group key={kind} diagnostics={diagnostics.filter((one) => kindOf(one) === kind)} {...rest} />
      ))}
    </>
  );
}

function Group({ diagnostics, remedies, choose }: GroupProps): VNode {
  const { summary, settings = {} } = useModel().source.loaded.value ?? {};
  const [first, ...others] = diagnostics;
  const { code, severity, choices = [] } = first;
  const { reread, show, spell } = remedies;
  const offered = useAnswer(async (log, { diagnostics }) => {
    const index = diagnostics.findIndex((one) => one.code === code && one.baseline === first.baseline);
    return index < 0 ? undefined : log.ask("remedies", remedies.text(), index);
  }).value;
  const isQuestion = code === "ambiguous" && choices.length > 0;
  const told = (one: Diagnostic): VNode => {
    const where = `Line ${one.line}${one.event === undefined ? "" : `, event ${one.event}`}`;
    // Someone who is clicking a pattern together has never seen its placeholders.
    const message = (show && code === "unknown-format" && settings.pattern && summary?.missing) || one.message;
    if (isQuestion || code === "empty-input" || code === "run-stopped") return <p>{message}</p>;
    return (
      <p>
        {show && !one.baseline && one.run === undefined ? (
          <Button class="link" onClick={() => show(one)}>
            {where}
          </Button>
        ) : (
          <strong>{where}</strong>
        )}
        : {message}
      </p>
    );
  };
  const cases = diagnostics.reduce((sum, one) => sum + (one.count ?? 1), 0);
  return (
    <div class={`problem ${code === "empty-input" ? "note" : severity}`} part={isQuestion ? "question" : undefined}>
      {told(first)}
      {others.length > 0 && (
        <details>
          <summary>{count(cases, { error: "fault", warning: "repair", note: "note" }[severity])} of this kind</summary>
          {others.map(told)}
        </details>
      )}
      <div class="controls">
        {offered?.fixes.map((fix, at) => (
          <Button
            key={fix.label}
            class={at || severity !== "error" ? "" : "primary"}
            onClick={() => remedies.edit(fix)}
          >
            {fix.label}
          </Button>
        ))}
        {choices.map((choice, at) => {
          const isInUse = isQuestion && severity !== "error" && at === 0;
          return (
            <span key={choice.label} class="controls">
              <button
                type="button"
                class={isInUse ? "primary" : ""}
                aria-current={isInUse}
                onClick={() => choose(choice)}
              >
                {choice.label}
              </button>
              {isInUse && <span aria-hidden="true">in use</span>}
              {spell && <code>{spell(choice)}</code>}
            </span>
          );
        })}
        {offered?.readings.map(([label, changes]) => (
          <Button key={label} onClick={() => reread(changes)}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}
