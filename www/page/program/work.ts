// The one run or test that is going on.
import { computed, signal } from "@preact/signals";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { clearError, toast } from "../../ui/toast.js";
import { type Progress, pythonProgress } from "./python.js";

export const work = signal<{ words: string; stop(): void; isWaiting: boolean }>();

export const activity = computed<Progress | undefined>(() =>
  work.value?.isWaiting === false ? work.value : (pythonProgress.value ?? work.value),
);

/** Does one piece of work in a sandbox, unless another is going on. */
export async function inSandbox(
  words: string,
  start: () => Promise<Sandbox>,
  act: (sandbox: Sandbox, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  if (work.value) return;
  const controller = new AbortController();
  const [{ signal }, stop] = [controller, () => controller.abort()];
  const stopped = new Promise<never>((_, fail) => signal.addEventListener("abort", fail));
  clearError();
  try {
    work.value = { words, stop, isWaiting: true };
    const sandbox = await Promise.race([start(), stopped]);
    work.value = { words, stop, isWaiting: false };
    await act(sandbox, signal);
  } catch (error) {
    if (!signal.aborted) toast((error as Error).message, { isError: true });
  } finally {
    work.value = undefined;
  }
}
