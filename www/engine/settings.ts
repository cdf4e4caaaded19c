import type { Settings } from "#wasm";

/** Just the settings that are stored with a log. Throws for one that makes no sense, since it may come from anywhere. */
export function checked(options: Settings): Settings {
  const { n, ends, repair, pattern, list, names } = options;
  const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;
  const demand = (value: unknown, isValid: boolean, message: string): void => {
    if (value != null && !isValid) throw new TypeError(message);
  };
  demand(n, isCount(n), "n must be a whole number, 0 or more.");
  demand(ends, ends === "inclusive" || ends === "instant", 'ends must be "inclusive" or "instant".');
  demand(repair, typeof repair === "boolean", "repair must be true or false.");
  demand(pattern, typeof pattern === "string", "pattern must be a string.");
  demand(list, isCount(list), "list must be a whole number, 0 or more.");
  demand(names, Array.isArray(names) && names.every((name) => typeof name === "string"), "names must be strings.");
  return { n, ends, repair, pattern, list, names };
}
