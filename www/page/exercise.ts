// "New exercise": a log from a seed, as a quiz or on paper.
import { core, load } from "../engine/load.js";
import { button, h, select } from "../view/dom.js";
import { showDialog } from "./notices.js";
import { picture, print } from "./print.js";
import { walkthroughTable } from "./walkthrough.js";
import type { Workspace } from "./workspace.js";

const LEVELS = {
  0: "1: nested calls",
  1: "2: with recursion",
  2: "3: with idle gaps too",
  3: "4: with one-tick calls too",
};
let lastLevel = "1";

export function showExerciseDialog(workspace: Workspace): void {
  const level = select<string>("Difficulty", LEVELS, (value) => {
    lastLevel = value;
  });
  level.value = lastLevel;
  const seed = h("input", {
    type: "number",
    min: 0,
    max: 2 ** 32 - 1,
    required: true,
    value: 1 + Math.floor(Math.random() * 9999),
  });
  const withExercise = (use: (log: string, title: string) => Promise<void>) => async (): Promise<void> => {
    if (!seed.reportValidity()) return;
    const log = (await core()).exercise(seed.valueAsNumber, Number(level.value)).trimEnd();
    dialog.close();
    await use(log, `Exercise ${seed.value}, level ${Number(level.value) + 1}`);
  };
  const startQuiz = async (log: string, title: string): Promise<void> => {
    // First, so that the answer never shows.
    workspace.model.set({ quiz: true });
    await workspace.open(log, title);
    document.querySelector<HTMLElement>(".quiz input")?.focus();
  };
  const dialog = showDialog(
    "New exercise",
    h(
      "p",
      {},
      "A seed and a difficulty always give the same log, and on it each classic mistake gives a different array.",
    ),
    h("label.field", {}, "Difficulty", level),
    h("label.field", {}, "Seed", seed),
    h(
      "div.controls",
      {},
      button("Start the quiz", withExercise(startQuiz), { class: "primary" }),
      button("Print worksheet and key", withExercise(printWorksheet)),
    ),
  );
}

async function printWorksheet(text: string, title: string): Promise<void> {
  const log = await load({ input: text, settings: {}, keepEvents: true });
  const asked = [
    log.ask("layout", false),
    log.ask("walkthrough", "A"),
    log.ask("svg", 700, false),
    log.ask("labels"),
  ] as const;
  const [{ length, depths }, walkthrough, svg, labels] = await Promise.all(asked);
  log.close();
  const ticks = Array.from({ length }, (_, tick) => String(tick));
  const blankRow = (name: string): HTMLElement => h("tr", {}, h("th", {}, name), ...ticks.map(() => h("td")));
  const depthRows = Array.from({ length: Math.max(depths[0], 3) }, (_, depth) => blankRow(`Depth ${depth}`));
  await print(
    h(
      "section",
      {},
      h("h1", {}, title),
      h("p", {}, "Name: ______________________________"),
      h(
        "p",
        {},
        "Only the call on top of the stack runs. A start is the beginning of its tick, and an end includes its tick.",
      ),
      h("p", {}, "1. Draw each call on the grid. Then write into the CPU row who runs in each tick."),
      h(
        "table.grid",
        {},
        h("tr", {}, h("th", {}, "Tick"), ...ticks.map((tick) => h("th", {}, tick))),
        ...depthRows,
        blankRow("CPU"),
      ),
      h("p", {}, "2. Follow the algorithm through the log."),
      walkthroughTable(walkthrough, true),
      h("p", {}, `3. The exclusive times: [${labels.join(", ")}] = [ ${labels.map(() => "______").join(" , ")} ]`),
    ),
    h("section", {}, h("h1", {}, `${title}: answer key`), picture(svg), walkthroughTable(walkthrough)),
  );
}
