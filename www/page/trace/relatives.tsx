// The selected function's figures, its callers, callees and longest calls, and the selected call's attributes.
import { useComputed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Relative } from "#wasm";
import { useAnswer } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";
import { Name } from "../../views/swatch.js";
import { model } from "../workspace.js";
import { attributesOf } from "./attributes.js";

export function Relatives(): VNode {
  const { view } = model;
  // Going from call to call of one function must not ask again.
  const id = useComputed(() => view.selected.value?.function);
  const found = useAnswer((log) =>
    id.value === undefined ? undefined : log.ask("relatives", view.figures.value, id.value),
  ).value;
  const hidings = useAnswer((log) => (id.value === undefined ? undefined : log.ask("hidings", id.value))).value;
  const attributes = useAnswer((_, { format }) => {
    const call = view.kind.value === "merged" ? undefined : view.selected.value?.call;
    return call && ["chrome", "spans", "table"].includes(format) ? attributesOf(call) : undefined;
  }).value;
  if (!found)
    return (
      <p class="void">Click a bar or a row to see who calls that function, what it calls, and its longest calls.</p>
    );

  const { fullName, row, callers, callees, longest, median, chains } = found;
  const call = view.selected.value?.call;
  const relative = (one: Relative): VNode => (
    <Button
      key={one.function ?? one.label}
      onClick={() => {
        if (one.function !== undefined) view.selected.value = { function: one.function };
      }}
    >
      <Name {...one} />
      {one.calls !== undefined && <span class="muted">{count(one.calls, "call")}</span>}
      <strong>{one.time}</strong>
    </Button>
  );
  const goTo = (call: number): Promise<void> => {
    view.showTimeline();
    return view.goTo(call);
  };
  const where = view.range.value ? " in the range" : "";
  return (
    <div class="relatives">
      <p class="muted">
        <strong>{fullName}</strong> ·{" "}
        {row.change?.percent === "gone"
          ? "only in the earlier run"
          : `${row.exclusive} exclusive, ${row.total} total${where}`}
        {median && ` · median call ${median}, longest ${longest[0].time}`}
        {call &&
          ` · this ${view.kind.value === "merged" ? "stack" : "call"}: ${call.exclusive} exclusive, ${call.total} total`}
      </p>
      <div class="controls hidings">
        <span class="muted">Hide</span>
        {hidings?.map(({ label, text }) => (
          <Button key={text} onClick={() => view.setHidden([...view.hidden.value, text])}>
            {label}
          </Button>
        ))}
      </div>
      {attributes && attributes.length > 0 && (
        <section class="whole" aria-label="Attributes">
          <h2>Attributes of this call</h2>
          <dl class="terms">
            {attributes.map(([key, value]) => [<dt key={key}>{key}</dt>, <dd key={`${key}=`}>{value}</dd>])}
          </dl>
        </section>
      )}
      <List title="Called by" none={`It is not called${where}.`}>
        {callers.map(relative)}
      </List>
      <List title="Calls" none={`It calls nothing${where}.`}>
        {callees.map(relative)}
      </List>
      <List title="Longest calls" none={`It has no calls${where}.`}>
        {longest.map(({ call, time, start }) => (
          <Button key={call} onClick={() => goTo(call)}>
            <span class="name">at {start}</span>
            <strong>{time}</strong>
          </Button>
        ))}
      </List>
      {chains.length > 0 && (
        <section class="whole" aria-label="Heaviest caller chains">
          <h2>Heaviest caller chains</h2>
          {chains.map(({ callers, time }) => (
            <p key={callers} class="chain">
              <span>{callers}</span> <strong>{time}</strong>
            </p>
          ))}
        </section>
      )}
    </div>
  );
}

function List({ title, none, children }: { title: string; none: string; children: ComponentChildren[] }): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children.length ? children : <p class="muted">{none}</p>}
    </section>
  );
}
