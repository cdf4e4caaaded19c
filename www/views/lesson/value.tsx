// A program's value. A line breaks only between its items.
import type { VNode } from "preact";
import type { Shown } from "#wasm";

/** A to Z, and then AA. A digit would pass for part of the value. */
const letters = (mark: number): string =>
  (mark > 26 ? letters(Math.floor((mark - 1) / 26)) : "") + String.fromCharCode(65 + ((mark - 1) % 26));

/** `after` is the punctuation that follows. It goes with the last item, so that it never has a line to itself. */
export function Value({ after = "", ...shown }: Shown & { after?: string }): VNode {
  const { mark, text, items, closing, next, isAssigned, hasLost, isTall } = shown;
  const Tag = isAssigned || hasLost ? "mark" : "span";
  const endsInside = items.length > 0 && !next && (isTall || Tag === "span");
  return (
    <>
      <Tag class={isTall ? "tall" : next ? "flat node" : "flat"}>
        {mark && (
          <b
            style={`--c: var(--f${(mark + 3) % 10})`}
            role="img"
            aria-label={`Object ${letters(mark)}:`}
            title="All with this letter are one object"
          >
            {letters(mark)}
          </b>
        )}
        {text || (mark ? "" : "…")}
        {items.map((item, at) => (
          <>
            {at > 0 && " "}
            <span class="item">
              {item.label}
              <Value {...item} after={at + 1 < items.length ? "," : closing + (endsInside ? after : "")} />
            </span>
          </>
        ))}
        {!items.length && closing}
      </Tag>
      {!next && !endsInside && after}
      {next && (
        <>
          {" "}
          {next.isAssigned ? <mark>→</mark> : "→"}&nbsp;
          <Value {...next} isAssigned={false} after={after} />
        </>
      )}
    </>
  );
}
