// Picks one request out of a file of many.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useAnswer } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";
import { Menu } from "../../ui/menu.js";
import { model } from "../workspace.js";

export function Requests({ total }: { total: number }): VNode {
  const { request } = model.view;
  const picked = useAnswer((log) =>
    request.value === undefined ? undefined : log.ask("requests", request.value),
  ).value;
  const label = picked?.listed.find(({ id }) => id === request.value)?.label;
  return (
    <Menu label={label ?? `All ${count(total, "request")}`}>
      <List total={total} />
    </Menu>
  );
}

function List({ total }: { total: number }): VNode {
  const [{ view }, search] = [model, useSignal("")];
  const { listed = [], more = 0 } = useAnswer((log) => log.ask("requests", search.value)).value ?? {};
  return (
    <>
      <input
        type="search"
        aria-label="Find a request"
        placeholder="Find by name or trace id"
        onInput={({ currentTarget }) => {
          search.value = currentTarget.value;
        }}
      />
      <Button onClick={() => view.pick()}>All {count(total, "request")}</Button>
      <h2>{listed.length ? "The longest first" : "No request matches"}</h2>
      {listed.map(({ id, label, facts }) => (
        <Button key={id} onClick={() => view.pick(id)}>
          {label} <small>{facts}</small>
        </Button>
      ))}
      {more > 0 && <p class="muted">And {count(more, "shorter one")}.</p>}
    </>
  );
}
