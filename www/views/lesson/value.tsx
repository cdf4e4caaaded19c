// A program's value. A line breaks only between its items.
import type { VNode } from "preact";
import type { Shown } from "#wasm";

export function Value({ mark, text, items, closing, next, isAssigned, hasLost, isTall }: Shown): VNode {
  const Tag = isAssigned || hasLost ? "mark" : "span";
  return (
    <>
      <Tag class={isTall ? "tall" : "flat"}>
        {mark && (
          <b
            style={`--c: var(--f${(mark + 3) % 10})`}
            role="img"
            aria-label={`Object ${mark}:`}
            title="All with this number are one object"
          >
            {mark}
          </b>
        )}
        {text || (mark ? "" : "…")}
        {items.map((item, at) => (
          <>
            {at > 0 && " "}
            <span class="item">
              {item.label}
              <Value {...item} />
              {at + 1 < items.length ? "," : closing}
            </span>
          </>
        ))}
        {!items.length && closing}
      </Tag>
      {next && (
        <>
          {" "}
          {next.isAssigned ? <mark>→</mark> : "→"}&nbsp;
          <Value {...next} isAssigned={false} />
        </>
      )}
    </>
  );
}
