// A figure as an author pastes it: a tag or an iframe. Rust writes the fenced block.

/** The element's attributes. */
export type Attributes = Record<string, string>;

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const quoted = (text: string): string => `"${escaped(text).replaceAll('"', "&quot;")}"`;

export function tag(attributes: Attributes, log: string | undefined): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}=${quoted(value)}`);
  const element = `<exclusive-time${written.join("")}>${log ? `\n${escaped(log)}\n` : ""}</exclusive-time>`;
  return `<script src="exclusive-time.js" defer></script>\n${element}`;
}

export function iframe(page: string, theme: string | undefined, fragment: string): string {
  const address = `${page}?compact${theme ? `&theme=${theme}` : ""}${fragment}`;
  return `<iframe src=${quoted(address)} title="Exclusive time" width="100%" height="560" style="border:0"></iframe>`;
}
