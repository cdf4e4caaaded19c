// Messages about the page rather than the log, one at a time.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "./controls.js";

interface Options {
  /** An error stays until it is closed, or until {@link clearError}. */
  isError?: boolean;
  action?: { label: string; act(): unknown } | undefined;
}

const shown = signal<Options & { message: string }>();
let timer = 0;

function dismiss(): void {
  shown.value = undefined;
}

export function toast(message: string, options: Options = {}): void {
  shown.value = { message, ...options };
  clearTimeout(timer);
  if (!options.isError) timer = window.setTimeout(dismiss, options.action ? 20_000 : 7000);
}

/** An error about one log must not linger over the next. */
export function clearError(): void {
  if (shown.peek()?.isError) dismiss();
}

export function Toast(): VNode {
  const { message, isError, action } = shown.value ?? {};
  const act = (): void => {
    dismiss();
    action?.act();
  };
  return (
    <div aria-live="polite">
      {message && (
        <div class={isError ? "toast error" : "toast"}>
          <p class="grow">{message}</p>
          {action && <Button onClick={act}>{action.label}</Button>}
          <Button label="Dismiss" onClick={dismiss}>
            ×
          </Button>
        </div>
      )}
    </div>
  );
}
