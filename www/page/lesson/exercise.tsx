// "New exercise": a log from a seed, as a quiz or on paper.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Level } from "#wasm";
import { core } from "../../engine/load.js";
import type { Log } from "../../engine/log.js";
import { NEW_QUIZ } from "../../state/lesson.js";
import { Button, boundTo, Select } from "../../ui/controls.js";
import { closeDialog } from "../../ui/dialog.js";
import { focusSoon } from "../../ui/dom.js";
import { FORMULATIONS } from "../../views/lesson/code.js";
import { PAPER, print, SvgImage } from "../share/print.js";
import { current, model, open } from "../workspace.js";
import { WalkthroughTable } from "./walkthrough.js";

const LEVELS: Record<Level, string> = {
  nesting: "1: nested calls",
  recursion: "2: with recursion",
  "idle-gaps": "3: with idle gaps too",
  "one-tick-calls": "4: with one-tick calls too",
};
const level = signal<Level>("recursion");

export function ExerciseForm(): VNode {
  const [seed, suggested] = [useRef<HTMLInputElement>(null), useMemo(() => 1 + Math.floor(Math.random() * 9999), [])];
  /** It opens as a quiz for printing too: the link is then that of the sheet, and the projector shows no answer. */
  const start = async (andThen: () => unknown): Promise<void> => {
    if (!seed.current?.reportValidity()) return;
    const number = seed.current.valueAsNumber;
    const log = (await core()).exercise(number, level.value).trimEnd();
    closeDialog();
    await open(log, {
      name: `Exercise ${number}, level ${Number.parseInt(LEVELS[level.value], 10)}`,
      origin: "example",
      quiz: NEW_QUIZ,
    });
    andThen();
  };
  return (
    <>
      <p>A seed and a difficulty always give the same log, and on it each classic mistake gives a different array.</p>
      <div class="form">
        <span>Difficulty</span>
        <Select label="Difficulty" options={LEVELS} {...boundTo(level)} />
        <span>Seed</span>
        <input type="number" aria-label="Seed" ref={seed} min={0} max={2 ** 32 - 1} required defaultValue={suggested} />
      </div>
      <div class="controls">
        <Button class="primary" onClick={() => start(() => focusSoon(".quiz input"))}>
          Start the quiz
        </Button>
        <Button onClick={() => start(() => model.source.ask(printWorksheet))}>Print worksheet and key</Button>
      </div>
    </>
  );
}

async function printWorksheet(log: Log): Promise<void> {
  const asked = [
    log.ask("layout", {}),
    log.ask("walkthrough", model.lesson.formulation.peek()),
    log.ask("svg", {}, PAPER),
    log.ask("labels"),
  ] as const;
  const [{ length, rows: depths }, table, svg, labels] = await Promise.all(asked);
  const ticks = Array.from({ length }, (_, tick) => tick);
  const rows = [...Array.from({ length: Math.max(depths, 3) }, (_, depth) => `Depth ${depth}`), "Who runs"];
  await print(
    <>
      <section>
        <h1>{current.value.name}</h1>
        <p>Name: ______________________________</p>
        <p>
          Only the call on top of the stack runs. A start is the beginning of its tick, and an end includes its tick.
        </p>
        <p>1. Draw each call on the grid. Then write into the last row who runs in each tick.</p>
        <table class="grid">
          <tr>
            <th>Tick</th>
            {ticks.map((tick) => (
              <th key={tick}>{tick}</th>
            ))}
          </tr>
          {rows.map((title) => (
            <tr key={title}>
              <th>{title}</th>
              {ticks.map((tick) => (
                <td key={tick} />
              ))}
            </tr>
          ))}
        </table>
        <p>2. Follow the algorithm through the log, in the form “{FORMULATIONS[model.lesson.formulation.peek()]}”.</p>
        <WalkthroughTable table={table} isBlank />
        <p>
          3. The exclusive times: [{labels.join(", ")}] = [ {labels.map(() => "______").join(" , ")} ]
        </p>
      </section>
      <section>
        <h1>{current.value.name}: answer key</h1>
        <SvgImage svg={svg} />
        <WalkthroughTable table={table} />
      </section>
    </>,
  );
}
