// What the program and the solution both have: an editor, and a button that turns into Stop.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CodeEditor } from "./editor.js";
import { activity, work } from "./work.js";

export function EditorBox({ editor }: { editor: CodeEditor }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(editor.view.dom), []);
  return <div class="editor code-editor" ref={host} />;
}

export function StartButton({ onClick, children }: { onClick(): unknown; children: string }): VNode {
  // The second click of a double click would land on Stop.
  return (
    <button type="button" class="primary play" onClick={({ detail }) => detail < 2 && (work.value?.stop ?? onClick)()}>
      {work.value ? "Stop" : children}
    </button>
  );
}

export function Activity(): VNode {
  const { words, part } = activity.value ?? {};
  return (
    <p class="activity muted" role="status">
      {words}
      {words && <progress key={part === undefined} aria-label={words} value={part} />}
    </p>
  );
}
