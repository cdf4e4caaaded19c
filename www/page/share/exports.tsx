// The Export menu. Each file holds what is on show, and what it cannot hold is said once below its group.
import type { VNode } from "preact";
import type { Export } from "#wasm";
import type { Log } from "../../engine/log.js";
import { written } from "../../engine/options.js";
import { useAnswer } from "../../state/model.js";
import { clamp } from "../../state/viewport.js";
import { Button } from "../../ui/controls.js";
import { isDark } from "../theme.js";
import { current, model } from "../workspace.js";
import { download, downloadPage, fileName } from "./download.js";
import { showEmbed } from "./embed.js";
import { svgAddress } from "./print.js";

interface Offer {
  title: string;
  ending: string;
  make(log: Log): Promise<Blob>;
}

function data(title: string, ending: string, kind: Export, type: string): Offer {
  // The mark tells Excel that the names are UTF-8.
  const mark = type === "text/csv" ? "\ufeff" : "";
  return {
    title,
    ending,
    make: async (log) => new Blob([mark, ...(await log.ask("export", model.view.current.value, kind))], { type }),
  };
}

function svg(log: Log, theme: string): Promise<string> {
  const [view, width] = [
    model.view.current.value,
    clamp(document.querySelector(".chart")?.clientWidth ?? 0, 800, 1600),
  ];
  return log.ask("svg", view, written({ width, theme }));
}

async function png(log: Log): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgAddress(await svg(log, isDark.value ? "dark" : "light")) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((blob) => done(blob as Blob)));
}

const PICTURES: Offer[] = [
  {
    title: "SVG picture",
    ending: ".svg",
    make: async (log) => new Blob([await svg(log, "auto")], { type: "image/svg+xml" }),
  },
  { title: "PNG picture", ending: ".png", make: png },
];
const DATA: Offer[] = [
  data("Markdown", ".md", "markdown", "text/markdown"),
  data("JSON report", ".json", "report", "application/json"),
  data("CSV of the functions", ".functions.csv", "functions", "text/csv"),
  data("CSV of the timeline", ".timeline.csv", "timeline", "text/csv"),
  data("Folded stacks", ".folded", "folded", "text/plain"),
  data("Chrome trace JSON", ".trace.json", "chrome", "application/json"),
];

export function Exports(): VNode {
  const { source, view, lesson } = model;
  const leftOut = useAnswer((log) => log.ask("leftOut", view.current.value)).value;
  const range = useAnswer((log) => log.ask("overview", view.figures.value, 0)).value?.range;
  const { log, summary } = source.loaded.value ?? {};
  const obstacle = !summary?.ok
    ? "There are no figures to export until the log can be read whole."
    : lesson.hidesFigures.value && "The other exports would give the answers away. End the quiz first.";
  const item = ({ title, ending, make }: Offer): VNode => (
    <Button key={title} onClick={() => download(fileName(ending), () => make(log as Log))}>
      {title}
    </Button>
  );
  return (
    <>
      <Button onClick={showEmbed}>Embed in a site…</Button>
      <Button onClick={downloadPage}>HTML page, with the log inside</Button>
      {summary?.program && summary.ok && (
        <Button onClick={() => download(fileName(".recording"), () => new Blob([current.value.input]))}>
          The program's recording
        </Button>
      )}
      <p class="muted">{obstacle || (range && `These hold the range alone: ${range}.`)}</p>
      {!obstacle && (
        <>
          <h2>Pictures</h2>
          {PICTURES.map(item)}
          <p class="muted">{leftOut?.pictures}</p>
          <h2>Data</h2>
          {DATA.map(item)}
          <p class="muted">{leftOut?.data.join(" ")}</p>
        </>
      )}
    </>
  );
}
