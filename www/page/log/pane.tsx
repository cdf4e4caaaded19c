// The log: its text, what its fields were taken for, and how it was read.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer } from "../../state/model.js";
import { Button, Switch } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { isBlank } from "../documents/shelf.js";
import { isWelcoming } from "../welcome.js";
import { model, reread, resume, shown } from "../workspace.js";
import { block, blocks, caret, editor, isOnShow, showBlock } from "./editor.js";
import { clearLog, readClipboard } from "./intake.js";
import { Reading } from "./reading.js";

async function clear(): Promise<void> {
  const before = shown.peek();
  await clearLog();
  const action = { label: "Bring it back", act: () => resume(before.id) };
  if (before.origin !== "example" && !isBlank(before) && !before.isRemoved)
    toast("Cleared. The log is still under Open.", { action });
}

export function LogButtons(): VNode {
  return (
    <div class="controls">
      {!isWelcoming.value && <Button onClick={() => readClipboard()}>Paste</Button>}
      <Button onClick={clear}>Clear</Button>
    </div>
  );
}

/** A paste can change the layout, and the typing then goes on in the new one. */
let hadFocus = false;

export function LogPane(): VNode {
  const [host, hasFields] = [useRef<HTMLDivElement>(null), model.source.summary.value?.hasFields];
  useLayoutEffect(() => {
    host.current?.append(editor.dom);
    if (hadFocus) editor.focus();
    isOnShow.value = true;
    return () => {
      hadFocus = editor.hasFocus;
      isOnShow.value = false;
    };
  }, []);
  return (
    <div class={hasFields ? "log-pane with-roles" : "log-pane"}>
      <div class="editor" ref={host} />
      {blocks.value && <Pager />}
      {hasFields && <Roles />}
      <Reading />
    </div>
  );
}

function Pager(): VNode {
  const [index, count] = [Math.max(block.value?.index ?? 0, 0), blocks.value?.count ?? 0];
  return (
    <div class="controls pager">
      <span class="muted">
        Too large to edit. Part {index + 1} of {Math.max(count, 1)}
      </span>
      <input
        type="range"
        class="grow"
        aria-label="Part of the log"
        max={count - 1}
        value={index}
        onChange={({ currentTarget }) => showBlock(currentTarget.valueAsNumber)}
      />
      <div class="joined">
        <Button label="Previous part" isOff={index === 0} onClick={() => showBlock(index - 1)}>
          ‹
        </Button>
        <Button label="Next part" isOff={index + 1 >= count} onClick={() => showBlock(index + 1)}>
          ›
        </Button>
      </div>
    </div>
  );
}

/** The roles that the field at the caret can have. */
function Roles(): VNode {
  const field = useAnswer(async (log) => {
    if (!caret.value) return undefined;
    const { line, at } = caret.value;
    const [{ fields } = { fields: [] }] = await log.ask("fields", [line]);
    const index = fields.findLastIndex(({ from, to }) => from <= at && at <= to);
    return index < 0
      ? undefined
      : { text: line.text.slice(fields[index].from, fields[index].to), roles: await log.ask("roles", line, index) };
  }).value;
  const { summary, settings } = model.source.loaded.value ?? {};
  const roles = field?.roles ?? [];
  const choose = (label: string): void =>
    reread({ pattern: roles.find((role) => role.label === label)?.pattern || undefined });
  return (
    <div class="stack roles">
      {roles.length ? (
        <div class="controls">
          <span>
            <code>{field?.text.slice(0, 40)}</code> is
          </span>
          <Switch
            label="What the field is"
            options={Object.fromEntries(roles.map(({ label }) => [label, label]))}
            value={roles.find(({ isCurrent }) => isCurrent)?.label ?? ""}
            onChange={choose}
          />
        </div>
      ) : (
        <p class="key">
          {["time", "thread", "event", "name", "duration"].map((role) => (
            <span key={role} class={`role role-${role}`}>
              {role}
            </span>
          ))}
          <span class="muted">Click a field to say what it is.</span>
        </p>
      )}
      {(settings?.pattern || settings?.ends) && (
        <p>
          <strong aria-live="polite">{summary?.missing}</strong>{" "}
          <Button class="link" onClick={() => reread({ pattern: undefined, ends: undefined })}>
            Read automatically
          </Button>
        </p>
      )}
    </div>
  );
}
