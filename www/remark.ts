// `exclusive-time/remark`: draws each fenced block as a light figure while a site is built.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fromHtml } from "hast-util-from-html";
import type { Core } from "./engine/host.js";
import { core } from "./engine/load.js";

export interface Options {
  /** The folders whose files the site serves from its root, for addresses like `/calls.json`. */
  roots?: string[];
  /** The path of that root, such as `/project/`. */
  base?: string;
}

/** As much of a Markdown tree as is needed. */
interface Node {
  type: string;
  lang?: string | null | undefined;
  meta?: string | null | undefined;
  value?: string;
  children?: Node[];
  position?: { start: { line: number } } | undefined;
}

interface Page {
  cwd: string;
  path?: string;
}

export default function remarkExclusiveTime(options: Options = {}): (tree: Node, page: Page) => Promise<void> {
  const site = { roots: ["static", "public"], base: "/", ...options };
  return async (tree, page) => {
    const blocks = blocksIn(tree);
    const engine = blocks.length ? await core() : undefined;
    const mistakes = blocks.flatMap((block) => draw(block, page, site, engine as Core));
    if (mistakes.length) throw new Error(mistakes.join("\n"));
  };
}

const blocksIn = (node: Node): Node[] =>
  node.type === "code" && node.lang === "exclusive-time" ? [node] : (node.children ?? []).flatMap(blocksIn);

/** Makes a figure of a block, or returns what is wrong with it. */
function draw(block: Node, page: Page, site: Required<Options>, engine: Core): string[] {
  const [text, fence] = [block.value ?? "", block.position?.start.line ?? 0];
  const at = (line: number, message: string): string =>
    `${relative(page.cwd, page.path ?? "page")}:${fence + line}: ${message}`;
  if (block.meta) return [at(0, "Options go on the block's first line, after a #.")];
  const { src, baseline } = Object.fromEntries(engine.readFence(text).options);
  const paths = [src, baseline].map((address) => address && fileAt(address, page, site));
  const missing = paths.filter((path) => path && !existsSync(path));
  if (missing.length) return missing.map((path) => at(1, `cannot read ${path}: there is no such file.`));

  const [log, earlier] = paths.map((path) => (path ? readFileSync(path) : undefined));
  const { html, mistakes } = engine.drawFence(text, log, earlier);
  // A tree of HTML serves MDX too, and the text is for where Markdown is written out again.
  const data = { hName: "div", hChildren: fromHtml(html, { fragment: true }).children };
  Object.assign(block, { type: "paragraph", children: [{ type: "html", value: `<div>${html}</div>` }], data });
  return mistakes.map(({ line, message }) => at(line, message));
}

/** `undefined` for an address that only the served site can resolve. */
function fileAt(address: string, page: Page, { roots, base }: Required<Options>): string | undefined {
  if (/^([^/]*:|\/\/)/.test(address)) return undefined;
  const path = decodeURIComponent(address.split(/[?#]/)[0]);
  if (!path.startsWith("/")) return join(page.path ? dirname(page.path) : page.cwd, path);
  if (!path.startsWith(base)) return undefined;
  return roots.map((root) => join(resolve(page.cwd, root), path.slice(base.length))).find(existsSync);
}
