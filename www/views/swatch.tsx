// A function's colour and name.
import type { VNode } from "preact";
import { useModel } from "../state/model.js";
import type { ViewState } from "../state/view.js";

/** The style that sets `--c` to a function's colour. */
export function colourOf({ colours }: ViewState, id: number): string {
  const { palette = [], places = [] } = colours.value ?? {};
  return `--c: var(--${palette[places[id]] ?? "muted"})`;
}

export const Swatch = ({ colour, isWaiting }: { colour: string; isWaiting?: boolean }): VNode => (
  <span class={isWaiting ? "swatch waiting" : "swatch"} style={`--c: var(--${colour})`} />
);

export function Name(props: { function: number | undefined; label: string; file?: string | undefined }): VNode {
  const { view } = useModel();
  return (
    <span class="name">
      {props.function !== undefined && <span class="swatch" style={colourOf(view, props.function)} />}
      <span class="words">
        {/* A long name breaks between its parts. */}
        <span>
          {props.label.split(/(?<=[./:])(?=\w)/).flatMap((part, at) => (at ? [<wbr key={at} />, part] : part))}
        </span>
        {props.file && " "}
        {props.file && (
          <span class="file">
            <bdi>{props.file}</bdi>
          </span>
        )}
      </span>
    </span>
  );
}
