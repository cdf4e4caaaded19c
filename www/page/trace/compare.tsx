// Starting, turning round and ending a comparison of two runs.

import type { VNode } from "preact";
import { Button } from "../../ui/controls.js";
import { current, model, type OpenLog, open } from "../workspace.js";

type Run = Pick<OpenLog, "input" | "name"> & Partial<Pick<OpenLog, "origin" | "id">>;

export const runOf = (file: File): Run => ({ input: file, name: file.name });

/** What is hidden, and how the log is read, stay as they are. With no `before`, there is one run again. */
function show({ input, name, origin, id }: Run, before?: Run): void {
  const [{ hidden, merged }, settings] = [model.view.current.value, model.source.loaded.value?.settings];
  const baseline = before && { log: before.input, name: before.name };
  const isOnShow = [input, before?.input].includes(current.value.input);
  void open(input, { name, origin, id, baseline, ...(isOnShow && { settings, view: { hidden, merged } }) });
}

/** The names tell which is the earlier, or else the files' dates. Failing both, the first is. */
export function compare(first: Run, second: Run): void {
  const rank = ({ name }: Run): number => Number(/after|new/i.test(name)) - Number(/before|old|base/i.test(name));
  const date = ({ input }: Run): number => (input instanceof File ? input.lastModified : Number.NaN);
  if ((rank(first) - rank(second) || date(first) - date(second)) > 0) show(first, second);
  else show(second, first);
}

/** It stays out of the document, so that the page has just the one file input that scripts know. */
const chooser = Object.assign(document.createElement("input"), { type: "file" });

export function CompareButton(): VNode {
  const { baseline, ...now } = current.value;
  if (baseline)
    return (
      <div class="joined">
        <Button label="Swap before and after" onClick={() => show(baseline, now)}>
          Swap
        </Button>
        <Button onClick={() => show(now)}>Stop comparing</Button>
      </div>
    );
  const choose = (): void => {
    chooser.value = "";
    chooser.onchange = () => chooser.files?.[0] && compare(now, runOf(chooser.files[0]));
    chooser.click();
  };
  return <Button onClick={choose}>Compare with…</Button>;
}
