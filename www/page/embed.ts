// The Embed dialog: the current log as a tag, a fenced block and an iframe.
import { copyButton, h } from "../view/dom.js";
import { fitsEditor } from "../view/editor.js";
import { showDialog } from "./notices.js";
import { fragmentOf } from "./sharing.js";
import type { Workspace } from "./workspace.js";

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

export async function showEmbedDialog(workspace: Workspace): Promise<void> {
  const { source, settings, model } = workspace;
  const { step, quiz } = model.state;
  const text = source.text !== null && fitsEditor(source.text) ? source.text.trimEnd() : undefined;
  const wanted = {
    src: text === undefined ? source.name || "calls.log" : undefined,
    mode: quiz ? "quiz" : step ? "steps" : undefined,
    step: (!quiz && step) || undefined,
    n: settings.n,
    ends: settings.ends,
    repair: settings.repair,
    pattern: settings.pattern,
  };
  const options = Object.entries(wanted).filter(([, value]) => value !== undefined);
  const attributes = options.map(([name, value]) => ` ${name}="${escaped(String(value))}"`).join("");
  const optionLine = options
    .map(([name, value]) => ` ${name}=${/^\S+$/.test(String(value)) ? value : `"${value}"`}`)
    .join("");
  // A fence must be longer than any run of backticks inside it.
  const fence = "`".repeat(Math.max(2, ...(text?.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const fragment = await fragmentOf(workspace);
  const address = `${location.href.split(/[?#]/)[0]}?compact${fragment}`;

  const snippet = (title: string, code: string): HTMLElement =>
    h(
      "div.stack",
      {},
      h(
        "div.controls",
        {},
        h("h3.grow", {}, title),
        copyButton("Copy", () => code),
      ),
      h("pre.snippet", { tabindex: 0, role: "group", "aria-label": title }, code),
    );
  const body = text === undefined ? "" : `\n${escaped(text).replaceAll("&quot;", '"')}\n`;
  showDialog(
    "Embed",
    h(
      "p",
      {},
      "The tag and the fenced block need exclusive-time.js on your site, and for JSON input exclusive-time.full.js beside it. Both are built with this page.",
    ),
    text === undefined && h("p", {}, "This log is too long to write into a page, so put its file next to the page."),
    snippet(
      "HTML tag",
      `<script src="exclusive-time.js" defer></script>\n<exclusive-time${attributes}>${body}</exclusive-time>`,
    ),
    snippet(
      "Fenced block",
      [`${fence}exclusive-time`, optionLine && `#${optionLine}`, text, fence].filter(Boolean).join("\n"),
    ),
    fragment &&
      snippet(
        "Iframe",
        `<iframe src="${escaped(address)}" title="Exclusive time" width="100%" height="560" style="border:0"></iframe>`,
      ),
  );
}
