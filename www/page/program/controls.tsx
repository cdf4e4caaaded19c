// What the program and the solution both have: an editor, and a button that turns into Stop.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/controls.js";
import type { PythonEditor } from "./editor.js";
import { activity, stopPython } from "./python.js";

export function EditorBox({ editor }: { editor: PythonEditor }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(editor.view.dom), []);
  return <div class="editor python" ref={host} />;
}

export function StartButton({ onClick, children }: { onClick(): unknown; children: string }): VNode {
  return (
    <Button class="primary play" onClick={activity.value ? stopPython : onClick}>
      {activity.value ? "Stop" : children}
    </Button>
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
