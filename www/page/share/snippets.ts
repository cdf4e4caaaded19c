// A figure as an author pastes it: a tag or an iframe. Rust writes the figure itself, and the fenced block.

/** The element's attributes. */
export type Attributes = Record<string, string>;

const quoted = (text: string): string =>
  `"${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;")}"`;

/** To Markdown, a line that opens with a `div` is HTML as it stands. */
export const tag = (figure: string): string =>
  `<script src="exclusive-time.lazy.js" defer></script>\n<div>${figure}</div>`;

export function iframe(page: string, theme: string | undefined, fragment: string): string {
  const address = `${page}?compact${theme ? `&theme=${theme}` : ""}${fragment}`;
  return `<iframe src=${quoted(address)} title="Exclusive time" width="100%" height="560" style="border:0"></iframe>`;
}
