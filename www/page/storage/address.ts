// The tab's history. Each entry names a document, and its address may hold a link to the same.

interface Entry {
  slot?: string;
  /** Whether the page was loaded on it, so that a saved page's own log is what it stands for. */
  isFirst?: boolean;
}

const bare = (): string => location.href.split("#")[0];

export const entry = (): Entry => history.state ?? {};

/** Gives the present entry to a document. */
export function claimEntry(slot: string, isFirst = entry().isFirst): void {
  if (entry().slot !== slot) history.replaceState({ slot, isFirst } satisfies Entry, "");
}

export const pushEntry = (slot: string): void => history.pushState({ slot } satisfies Entry, "", bare());

export function setFragment(fragment: string): void {
  if (location.hash !== fragment) history.replaceState(history.state, "", bare() + fragment);
}
