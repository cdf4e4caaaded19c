// The controls with which an author shapes a figure. Each sets one attribute of the element.
import type { VNode } from "preact";
import type { Part } from "#wasm";
import { Select } from "../../ui/controls.js";
import type { Attributes } from "./snippets.js";

interface Props {
  attributes: Attributes;
  /** Those that the figure shows with these attributes. */
  parts: Part[];
  /** A function of the log, for the examples. */
  name: string;
  /** The log's unit as it is written after a number. */
  unit: string;
  canStep: boolean;
  onChange(changes: Attributes): void;
}

const USUAL_PARTS: Part[] = ["chart", "strip", "legend", "array", "table", "controls"];
const titled = (word: string): string => word[0].toUpperCase() + word.slice(1);

export function FigureForm({ attributes, parts, name, unit, canStep, onChange }: Props): VNode {
  const offered: Part[] = attributes.slow ? ["histogram", ...USUAL_PARTS] : USUAL_PARTS;
  // Only a timeline has steps, so the later of the two choices undoes the other.
  const choose = (option: string, value: string): void => {
    const leavesMerged = option === "mode" && value && attributes.view === "merged";
    onChange({ [option]: value, ...(value === "merged" ? { mode: "" } : leavesMerged && { view: "" }) });
  };
  const choice = (option: string, options: Record<string, string>): VNode => (
    <Select
      label={titled(option)}
      options={options}
      value={attributes[option] ?? ""}
      onChange={(value) => choose(option, value)}
    />
  );
  const toggle = (part: Part): void => {
    const wanted = offered.filter((other) => parts.includes(other) !== (other === part));
    if (wanted.length) onChange({ show: wanted.join() });
  };
  const examples = {
    axis: `0..100${unit}`,
    range: `2${unit}..5${unit}`,
    highlight: name,
    colors: `${name},other`,
    notes: `2${unit}: cache miss; ${name}: runs twice`,
    term: "Self",
  };
  return (
    <div class="stack">
      <div class="controls">
        {choice("view", { "": "Timeline", equal: "Equal steps", merged: "Merged" })}
        {canStep && choice("mode", { "": "A chart", steps: "Steps", quiz: "A quiz" })}
        {choice("theme", { "": "The site's theme", light: "Light", dark: "Dark" })}
      </div>
      <fieldset class="controls parts" aria-label="Show">
        {offered.map((part) => (
          <label key={part}>
            <input type="checkbox" checked={parts.includes(part)} onChange={() => toggle(part)} /> {titled(part)}
          </label>
        ))}
      </fieldset>
      <div class="options">
        {Object.entries(examples).map(([option, example]) => (
          <label key={option}>
            {titled(option)}
            <input
              type="text"
              spellcheck={false}
              placeholder={`such as ${example}`}
              value={attributes[option] ?? ""}
              onInput={({ currentTarget }) => onChange({ [option]: currentTarget.value })}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
