// The visitor's own text, kept in this browser. docs/formats.md describes each version.
import { checked, type Settings } from "../engine/settings.js";

const KEY = "exclusive-time:draft";

export interface Draft {
  log: string;
  settings: Settings;
}

// Storage can be switched off or full. The page works without it.
export function loadDraft(): Draft | undefined {
  try {
    const { version, log, settings } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === 1 && typeof log === "string" ? { log, settings: checked(settings) } : undefined;
  } catch {
    return undefined;
  }
}

export function saveDraft(draft: Draft): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: 1, ...draft }));
  } catch {}
}
