// What the page is for, and the ways to begin. It makes way once there is a log of the person's own.
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "../ui/controls.js";
import { isBlank } from "./documents/shelf.js";
import { FIRST_STEPS } from "./examples.js";
import { isPresenting } from "./lesson/present.js";
import { study } from "./lesson/study.js";
import { chooseFiles, readClipboard } from "./log/intake.js";
import { layout, model, open, shown } from "./workspace.js";

export const isWelcoming = computed(
  () => (shown.value.origin === "example" || isBlank(shown.value)) && !isPresenting.value && !model.lesson.quiz.value,
);

export function Welcome(): VNode {
  const isProgram = model.source.summary.value?.program;
  return (
    <section
      class={`welcome ${layout.value === "lesson" && study.value ? "studying" : ""} ${isProgram ? "of-program" : ""}`}
      aria-labelledby="purpose"
    >
      <h2 id="purpose">Which function was really running?</h2>
      <p>
        Paste a log or drop a profile, and see how long each function ran itself, without its callees. Nothing leaves
        your machine.
      </p>
      <div class="controls">
        <Button class="primary" onClick={() => readClipboard()}>
          Paste a log
        </Button>
        <Button onClick={chooseFiles}>Open a file</Button>
        <div class="controls examples">
          <span class="muted">or try</span>
          {Object.entries(FIRST_STEPS).map(([name, log]) => (
            <Button key={name} onClick={() => open(log, { name, origin: "example" })}>
              {name}
            </Button>
          ))}
        </div>
      </div>
    </section>
  );
}
