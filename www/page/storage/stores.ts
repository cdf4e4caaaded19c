/** Storage can be switched off, full, or hold anything. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

type Store = "localStorage" | "sessionStorage";

/** Each value whose key has this prefix, with the rest of its key. */
export function readAll<T>(store: Store, prefix: string): (T & { id: string })[] {
  const keys = attempt(() => Object.keys(window[store]))?.filter((key) => key.startsWith(prefix)) ?? [];
  return keys.flatMap(
    (key) => attempt(() => ({ ...JSON.parse(window[store][key]), id: key.slice(prefix.length) })) ?? [],
  );
}

/** Returns whether there was room. */
export const write = (store: Store, key: string, value: unknown): boolean =>
  attempt(() => window[store].setItem(key, JSON.stringify(value)) ?? true) ?? false;

export const erase = (store: Store, key: string): void => attempt(() => window[store].removeItem(key));

export const newId = (): string => Math.random().toString(36).slice(2);
