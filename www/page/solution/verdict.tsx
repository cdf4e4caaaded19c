// What the student is told of their solution, and the log that it fails on.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Grade } from "#wasm";
import { ErrorText } from "../../views/lesson/output.js";
import { update } from "../documents/shelf.js";
import { model, open, shown } from "../workspace.js";

const FAILING = "The smallest failing log";

export const grade = signal<Grade>();

export async function showGrade(found: Grade): Promise<void> {
  const { log, cause } = found;
  grade.value = found;
  model.lesson.forgetVerdict();
  const before = shown.peek();
  if (before.later[0].name === FAILING)
    update({ ...before, later: [{ ...before.later[0], name: "A log that failed before" }] });
  if (log && (await open(log, { name: FAILING, origin: "example" }))) model.lesson.miscounts.value = cause?.marks ?? [];
}

export function Feedback({ right, message, expected, returned, error, cause }: Grade): VNode {
  return (
    <>
      <p class={right ? "right" : "wrong"}>{message}</p>
      {expected && (
        <p>
          The answer is <code>{expected}</code>
          {returned && (
            <>
              , and your code returned <code>{returned}</code>
            </>
          )}
          .
        </p>
      )}
      {error && <ErrorText {...error} />}
      {cause && (
        <p>
          <strong>{cause.title}.</strong> {cause.effect} {cause.advice}
        </p>
      )}
    </>
  );
}
