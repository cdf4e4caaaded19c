// Gets a log back out of the markup that an author or a site generator has put around it.

/** The text of an element, without the blank lines and the indentation that come from the markup around it. */
export function logIn(element: Element): string {
  const lines = writtenIn(element)
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/**
 * As `textContent`, but with the line breaks that tags stand for, and without a highlighter's line numbers.
 * Markdown tools also take `:end:` for an emoji, which they write as a character or as a picture.
 */
function writtenIn(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data.replaceAll("🔚", ":end:") : "";
  if (node.matches(".linenos")) return "";
  if (node.matches("[title=':end:']")) return ":end:";
  const text = [...node.childNodes].map(writtenIn).join("");
  return node.matches("br, p, div") && !text.endsWith("\n") ? `${text}\n` : text;
}
