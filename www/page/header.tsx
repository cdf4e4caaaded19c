// The bar on top: what is open, and the ways in and out.

import type { VNode } from "preact";
import { Button, Switch } from "../ui/controls.js";
import { count } from "../ui/count.js";
import { showDialog } from "../ui/dialog.js";
import { Menu } from "../ui/menu.js";
import { DocumentList } from "./documents/list.js";
import type { Run } from "./documents/runs.js";
import { EXAMPLES, PROGRAMS } from "./examples.js";
import { Help } from "./help.js";
import { ExerciseForm } from "./lesson/exercise.js";
import { isPresenting, PresentButton } from "./lesson/present.js";
import { askFor, study } from "./lesson/study.js";
import { chooseFiles, openFiles } from "./log/intake.js";
import { Exports } from "./share/exports.js";
import { ShareButton } from "./share/link.js";
import { isDark } from "./theme.js";
import { CompareButton } from "./trace/compare.js";
import { isWelcoming } from "./welcome.js";
import { current, layout, model, open, setLayout, shown } from "./workspace.js";

export const showHelp = (): void => showDialog("Help", <Help />);

export function Header(): VNode {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    openFiles([...(input.files ?? [])]);
    // So that the same file can be chosen again after it has changed.
    input.value = "";
  };
  const [isLesson, { ok, program } = {}] = [layout.value === "lesson", model.source.summary.value];
  const isTeaching = Boolean(study.value || program || model.lesson.quiz.value || isPresenting.value);
  return (
    <header>
      <h1>exclusive-time</h1>
      <Menu label="Open">
        <Button onClick={chooseFiles}>A file, or several to compare…</Button>
        <DocumentList />
        <Examples title="Example logs" examples={EXAMPLES} />
        <Examples title="Example programs" examples={PROGRAMS} />
      </Menu>
      <input type="file" multiple hidden onChange={onChange} />
      <Title />
      {(current.value.baseline || (!isLesson && ok)) && <CompareButton />}
      {(!isWelcoming.value || study.value) && (
        <Switch
          label="Layout"
          options={{ trace: "Trace", lesson: "Lesson" }}
          value={layout.value}
          onChange={setLayout}
        />
      )}
      {isLesson && !isTeaching && <Button onClick={() => askFor("code")}>Teach</Button>}
      {isLesson && isTeaching && (
        <>
          <Button onClick={() => showDialog("New exercise", <ExerciseForm />)}>New exercise</Button>
          <PresentButton />
        </>
      )}
      <Menu label="Export">
        <Exports />
      </Menu>
      <ShareButton />
      <Button class="icon" label="Help" onClick={showHelp}>
        ?
      </Button>
      <Button
        class="icon"
        label="Switch between light and dark"
        onClick={() => {
          isDark.value = !isDark.value;
        }}
      >
        ◐
      </Button>
    </header>
  );
}

function Examples({ title, examples }: { title: string; examples: Record<string, string> }): VNode {
  return (
    <>
      <h2>{title}</h2>
      {Object.entries(examples).map(([name, log]) => (
        <Button key={name} onClick={() => open(log, { name, origin: "example" })}>
          {name}
        </Button>
      ))}
    </>
  );
}

function Title(): VNode {
  const { ok, title: format, size } = model.source.summary.value ?? {};
  const [{ name, baseline }, { later, earlier, restoredFrom }] = [current.value, shown.value];
  const side = (runs: Run[], title: string): string =>
    runs.length > 1 ? count(runs.length, "run") : runs[0].name || title;
  const title = [name, restoredFrom && "From an earlier visit"].filter(Boolean).join(" · ");
  const facts = ok && layout.value === "trace" && !baseline ? [format, size] : [];
  return (
    <p class="title">
      <strong>{baseline ? `${side(earlier, "Before")} → ${side(later, "After")}` : title}</strong>{" "}
      <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
