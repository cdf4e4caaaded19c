// Small controls that page and element share.
import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";

interface Choosing<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
}

/** For a choice that only sets a signal. */
export const boundTo = <Value extends string>(signal: Signal<Value>): Pick<Choosing<Value>, "value" | "onChange"> => ({
  value: signal.value,
  onChange(value) {
    signal.value = value;
  },
});

const entries = <Value extends string>(options: Choosing<Value>["options"]): [Value, string][] =>
  Object.entries(options).filter(([, text]) => text) as [Value, string][];

export function Select<Value extends string>({ label, options, value, onChange }: Choosing<Value>): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
      {entries(options).map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A few choices side by side. */
export function Switch<Value extends string>({ label, options, value, onChange }: Choosing<Value>): VNode {
  return (
    <fieldset class="switch" aria-label={label}>
      {entries(options).map(([key, text]) => (
        <button key={key} type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** A {@link Switch} between the contents of a pane. */
export function Tabs<Value extends string>({ label, options, value, onChange }: Choosing<Value>): VNode {
  return (
    <div class="switch" role="tablist" aria-label={label}>
      {entries(options).map(([key, text]) => (
        <button key={key} type="button" role="tab" aria-selected={key === value} onClick={() => onChange(key)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface ButtonProps {
  onClick(): unknown;
  children: ComponentChildren;
  class?: "primary" | "link" | "icon" | string;
  /** The name of a button that shows only a symbol. */
  label?: string;
  /** Not `disabled`, which would drop the keyboard's focus. */
  isOff?: boolean;
}

export function Button({ onClick, label, isOff, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" aria-label={label} title={label} aria-disabled={isOff} onClick={() => onClick()} {...rest} />
  );
}

export function CopyButton({ text, children }: { text(): Promise<string> | string; children: string }): VNode {
  const outcome = useSignal<string>();
  const onClick = async (): Promise<void> => {
    outcome.value = (await copy(text())) ? "Copied" : "Could not copy";
    setTimeout(() => {
      outcome.value = undefined;
    }, 1500);
  };
  return <Button onClick={onClick}>{outcome.value ?? children}</Button>;
}

/** WebKit allows this only during the click itself, so the text is handed over before it is ready. Firefox before 127
 * has no way to do that, and no need. */
export async function copy(text: Promise<string> | string): Promise<boolean> {
  try {
    if (!globalThis.ClipboardItem) return await navigator.clipboard.writeText(await text).then(() => true);
    const blob = Promise.resolve(text).then((text) => new Blob([text], { type: "text/plain" }));
    // A clipboard that refuses never asks for it. The caller tells why there is no text.
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
