/** Options as Rust reads them: names and values in turn, all as text. */
export const written = (options: object): string[] =>
  Object.entries(options).flatMap(([name, value]) => (value == null ? [] : [name, String(value)]));
