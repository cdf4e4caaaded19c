// A figure as an author pastes it: a tag, a fenced block or an iframe.

/** The element's attributes. */
export type Attributes = Record<string, string>;

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const quoted = (text: string): string => `"${escaped(text).replaceAll('"', "&quot;")}"`;

export function tag(attributes: Attributes, log: string | undefined): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}=${quoted(value)}`);
  const element = `<exclusive-time${written.join("")}>${log ? `\n${escaped(log)}\n` : ""}</exclusive-time>`;
  return `<script src="exclusive-time.js" defer></script>\n${element}`;
}

export function fencedBlock(attributes: Attributes, log: string | undefined): string {
  const options = Object.entries(attributes);
  const isWord = ([, value]: [string, string]): boolean => /^[^\s"]+$/.test(value);
  // A value in quotes gets a line of its own, where nothing after it can be mistaken for its end.
  const lines = [
    options
      .filter(isWord)
      .map(([name, value]) => `${name}=${value}`)
      .join(" "),
    ...options.filter((option) => !isWord(option)).map(([name, value]) => `${name}="${value}"`),
  ];
  // A fence must be longer than any run of backticks inside it.
  const fence = "`".repeat(Math.max(2, ...(log?.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return [`${fence}exclusive-time`, ...lines.map((line) => line && `# ${line}`), log, fence].filter(Boolean).join("\n");
}

export function iframe(page: string, theme: string | undefined, fragment: string): string {
  const address = `${page}?compact${theme ? `&theme=${theme}` : ""}${fragment}`;
  return `<iframe src=${quoted(address)} title="Exclusive time" width="100%" height="560" style="border:0"></iframe>`;
}
