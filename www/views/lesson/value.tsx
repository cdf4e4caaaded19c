// A program's value. Each object is a box of its own, so a long one wraps between its items.
import type { VNode } from "preact";
import type { Shown } from "#wasm";

export function Value({ mark, text, items, closing, next, isAssigned, hasLost }: Shown): VNode {
  const Tag = isAssigned || hasLost ? "mark" : "span";
  return (
    <>
      <Tag class="value">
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
          {next.isAssigned ? <mark>→</mark> : "→"} <Value {...next} isAssigned={false} />
        </>
      )}
    </>
  );
}
