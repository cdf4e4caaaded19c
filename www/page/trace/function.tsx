// The selected function: its figures, how to hide it, its callers, callees and calls, and the selected call.
import { useComputed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { RankedCall, Relative } from "#wasm";
import { useAnswer } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { Name } from "../../views/swatch.js";
import { remedies } from "../log/remedies.js";
import { model } from "../workspace.js";
import { attributesOf } from "./attributes.js";

export function FunctionDetails(): VNode {
  const { view } = model;
  // Going from call to call of one function must not ask again.
  const id = useComputed(() => view.selected.value?.function);
  const found = useAnswer((log) =>
    id.value === undefined ? undefined : log.ask("relatives", view.figures.value, id.value),
  ).value;
  const hidings = useAnswer((log) => (id.value === undefined ? undefined : log.ask("hidings", id.value))).value;
  const attributes = useAnswer((_, { format }) => {
    const call = view.isMerged.value ? undefined : view.selected.value?.call;
    return call && ["chrome", "spans", "table"].includes(format) ? attributesOf(call) : undefined;
  }).value;
  if (!found) return <p class="void">Click a bar or a row to see who calls that function, or to hide it.</p>;

  const [{ fullName, figures, callers, callees, calls }, call] = [found, view.selected.value?.call];
  const relative = (one: Relative): VNode => (
    <Button key={one.function ?? one.label} onClick={() => one.function !== undefined && view.choose(one.function)}>
      <Name {...one} />
      <span class="muted">{one.calls}</span>
      <strong>{one.time}</strong>
    </Button>
  );
  const goTo = async ({ call, elsewhere }: RankedCall): Promise<void> => {
    view.showTimeline();
    if (!elsewhere) return view.goTo(call);
    const [request, place] = elsewhere;
    view.pick(request);
    const after = { ...place, column: place.column + 1 };
    const marks = await model.source.ask((log) => log.ask("marks", view.focus.value, place, after));
    if (marks?.length) await view.goTo(marks[0].call);
  };
  const where = view.range.value ? " in the range" : "";
  const unlisted = model.source.summary.value?.isSummed ? "The file lists none." : undefined;
  return (
    <div class="function">
      <p class="muted">
        <strong>{fullName}</strong> · {figures}
        {where}
      </p>
      <div class="controls hidings">
        <span class="muted">Hide</span>
        {hidings?.map(({ label, text }) => (
          <Button key={text} onClick={() => view.setHidden([...view.hidden.value, text])}>
            {label}
          </Button>
        ))}
      </div>
      <List title="Called by" none={unlisted ?? `It is not called${where}.`}>
        {callers.map(relative)}
      </List>
      <List title="Calls" none={unlisted ?? `It calls nothing${where}.`}>
        {callees.map(relative)}
      </List>
      {calls.length > 0 && (
        <List title="Its calls">
          {calls.map((one) => (
            <Button key={one.rank} onClick={() => goTo(one)}>
              <span class="name">{one.rank}</span>
              <span class="muted">at {one.start}</span>
              <strong>{one.time}</strong>
            </Button>
          ))}
        </List>
      )}
      {call && !view.isMerged.value && (
        <section aria-label="This call">
          <h2>This call</h2>
          <p>
            {call.when}
            {call.functionTimes && `: ${call.times[0]} exclusive, ${call.times[1]} total`}{" "}
            {!call.isBaseline && (
              <Button class="link" onClick={() => remedies.show?.(call.places[0])}>
                Line {call.places[0].line}
              </Button>
            )}
          </p>
          <p>{call.path}</p>
          <dl class="terms">
            {attributes?.map(([key, value]) => [<dt key={key}>{key}</dt>, <dd key={`${key}=`}>{value}</dd>])}
          </dl>
        </section>
      )}
    </div>
  );
}

function List({ title, none, children }: { title: string; none?: string; children: ComponentChildren[] }): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children.length ? children : <p class="muted">{none}</p>}
    </section>
  );
}
