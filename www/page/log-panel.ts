// The panel with the log: a text box, or a read-only window where the log is huge.
import type { Place } from "../engine/answers.js";
import { button, fill, h } from "../view/dom.js";
import { editor, fitsEditor } from "../view/editor.js";
import { excerpt } from "./excerpt.js";
import { acceptPastes } from "./intake.js";
import { readingView } from "./reading.js";
import type { Source, Workspace } from "./workspace.js";

export function logPanel(workspace: Workspace): { element: HTMLElement; show(place: Place): void } {
  const text = editor(workspace.model, (typed) => void workspace.edit(typed));
  const lines = excerpt(workspace.model);
  const about = h("p.muted");
  const clear = (): void => void workspace.open("", "", {}, true).then(() => text.box.focus());
  const heading = h(
    "div.controls.heading",
    {},
    h("h2.grow", {}, "Log"),
    acceptPastes(workspace, text.box),
    button("Clear", clear),
  );

  let shown: Source | undefined;
  workspace.onChange(() => {
    const { source } = workspace;
    if (source === shown) return;
    shown = source;
    const isEditable = source.text !== null && fitsEditor(source.text);
    [text.element.hidden, lines.element.hidden] = [!isEditable, isEditable];
    text.setText((isEditable && source.text) || "");
    lines.setSource(isEditable ? undefined : source.input);
    const megabytes = `${((typeof source.input === "string" ? source.input.length : source.input.size) / 1e6).toPrecision(3)} MB`;
    fill(about, isEditable ? source.name : `${source.name || "Pasted text"}, ${megabytes}: too large to edit here.`);
  });
  lines.element.hidden = true;
  const element = h("section.panel.log", {}, heading, about, text.element, lines.element, readingView(workspace));
  workspace.model.watch(["summary"], ({ summary }) => {
    element.classList.toggle("long-lines", /^.{24}/m.test(text.box.value));
    // The panel must not move away from under someone's typing.
    if (text.box.matches(":focus") && !text.element.hidden) return;
    element.classList.toggle(
      "bulky",
      Boolean(text.element.hidden) || summary?.format === "chrome" || summary?.format === "speedscope",
    );
  });
  const show = (place: Place): void => {
    element.scrollIntoView({ block: "nearest" });
    (text.element.hidden ? lines : text).show(place);
  };
  return { element, show };
}
