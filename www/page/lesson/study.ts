// Which of the teacher's tools is open. The browser remembers that, with the formulation and the language.
import { signal } from "@preact/signals";
import { focusSoon } from "../../ui/dom.js";
import { FORMULATIONS } from "../../views/lesson/code.js";
import { attempt, write } from "../storage/stores.js";
import { model } from "../workspace.js";

export const STUDIES = {
  code: "Code",
  walkthrough: "Walkthrough",
  check: "Check an answer",
  solution: "Test my solution",
};
const KEY = "exclusive-time:study";

export const study = signal<keyof typeof STUDIES>();

/** Only for the person's own choices, so that no link changes them for good. */
export function rememberStudy(): void {
  const { formulation, language } = model.lesson;
  write("localStorage", KEY, { study: study.value, formulation: formulation.value, language: language.value });
}

/** With no argument, it closes the tools. */
export function showStudy(tab?: keyof typeof STUDIES): void {
  study.value = tab;
  if (!model.lesson.quiz.value) model.lesson.forgetVerdict();
  rememberStudy();
}

/** For a button that goes once the tools are open, or closed. The focus goes to what takes its place. */
export function askFor(tab?: keyof typeof STUDIES): void {
  showStudy(tab);
  focusSoon(tab ? ".study [aria-pressed=true]" : ".stepper .play");
}

export function recallStudy(): void {
  const stored = attempt(() => JSON.parse(localStorage[KEY])) ?? {};
  if (stored.study in STUDIES) study.value = stored.study;
  if (stored.formulation in FORMULATIONS) model.lesson.formulation.value = stored.formulation;
  if (stored.language === "Rust") model.lesson.language.value = "Rust";
}
