// The requests of a log: which of them the figures are about, their kinds, and their list.

import { batch, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ListedKind, ListWanted } from "#wasm";
import { useAnswer } from "../../state/model.js";
import { Button, Switch } from "../../ui/controls.js";
import { count } from "../../ui/count.js";
import { Histogram, useKinds } from "../../views/requests/histogram.js";
import { model } from "../workspace.js";

type Subject = "slowest" | "failed" | "selected" | "one" | "all";

/** How many more requests are listed at a time. */
const PAGE = 50;

export function Requests(): VNode {
  const [{ view }, kinds] = [model, useKinds()];
  const [kind, { failed, lengths } = {}] = [kinds?.listed[kinds.present], view.group.value];
  const members = failed ? "failed" : lengths ? "selected" : "slowest";
  const subject = view.request.value !== undefined ? "one" : view.group.value ? members : "all";
  const show = (wanted: Subject): void =>
    batch(() => {
      // On one timeline, each of many requests is a speck.
      if (wanted === "all" || subject === "all") view.show(wanted === "all" ? "merged" : "time");
      if (wanted === "one") view.pick(view.layout.value?.request);
      else if (wanted === "all") view.compare();
      else
        view.compare({
          kind: wanted === "failed" && !kind?.failed ? undefined : kind?.name,
          failed: wanted === "failed",
          lengths: wanted === "selected" ? lengths : undefined,
        });
    });
  const subjects = {
    slowest: "Slowest",
    failed: kinds?.listed.some((one) => one.failed) || failed ? "Failed" : "",
    selected: lengths ? "Selected" : "",
    one: subject === "all" ? "" : "This request",
    all: "All requests",
  };
  const row = ({ name, label, service, figures, failed: failures }: ListedKind): VNode => (
    <tr
      key={name}
      class={name === kind?.name ? "selected" : ""}
      onClick={() => view.compare({ kind: name, failed: failed && failures > 0 })}
    >
      <th scope="row">
        <button type="button" title={name} aria-pressed={name === kind?.name}>
          {label}{" "}
          {kinds?.listed.some((other) => other.label === label && other.name !== name) && (
            <span class="file">{service}</span>
          )}
        </button>
      </th>
      {figures.map((figure, at) => (
        <td key={at} class={at === 3 && failures ? "failed" : ""}>
          {figure}
        </td>
      ))}
    </tr>
  );
  return (
    <section class="requests" aria-label="Requests">
      <div class="controls tools">
        <Switch label="Requests to look at" options={subjects} value={subject} onChange={show} />
        <span class="grow" />
        {kinds && <span class="muted hint">Durations, on a log scale. Drag to compare others.</span>}
      </div>
      {kinds && (
        <>
          <div class="kinds">
            <table class="functions" aria-label="Kinds of request">
              <thead>
                <tr>
                  {["Kind", "Count", "Median", "95%", "Failed"].map((title) => (
                    <th key={title} scope="col">
                      {title}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>{kinds.listed.map(row)}</tbody>
            </table>
            {kinds.more > 0 && <p class="muted">And {count(kinds.more, "more kind")}. The list below finds them.</p>}
          </div>
          <Histogram kinds={kinds} />
        </>
      )}
    </section>
  );
}

const wanted = signal<Required<ListWanted>>({ search: "", byStart: false, reversed: false, most: PAGE });
const change = (changes: ListWanted): void => {
  wanted.value = { ...wanted.value, ...changes };
};

export function FindRequest(): VNode {
  // A search ends with its box, and so with its log.
  useLayoutEffect(() => () => change({ search: "", most: PAGE }), []);
  return (
    <input
      type="search"
      aria-label="Find a request"
      class="find"
      placeholder="Find an id or an error"
      value={wanted.value.search}
      onInput={({ currentTarget }) => change({ search: currentTarget.value, most: PAGE })}
    />
  );
}

export function RequestList(): VNode {
  const { view } = model;
  const { listed = [], more = 0 } = useAnswer((log) => log.ask("requests", view.focus.value, wanted.value)).value ?? {};
  const heading = (title: string, byStart: boolean): VNode => {
    const [isUsed, { reversed }] = [byStart === wanted.value.byStart, wanted.value];
    return (
      <th scope="col" aria-sort={isUsed ? (byStart === reversed ? "descending" : "ascending") : undefined}>
        <Button onClick={() => change({ byStart, reversed: isUsed && !reversed })}>{title}</Button>
      </th>
    );
  };
  const open = (id: string): void =>
    batch(() => {
      view.showTimeline();
      view.pick(id);
    });
  return (
    <div class="scrolls">
      <table class="functions request-list" aria-label="Requests">
        <thead>
          <tr>
            <th scope="col">Request</th>
            {heading("Start", true)}
            {heading("Duration", false)}
          </tr>
        </thead>
        <tbody>
          {listed.map(({ id, kind, start, length, fate }, at) => (
            <tr
              key={`${at} ${id}`}
              class={id === view.layout.value?.request ? "selected" : ""}
              onClick={() => open(id)}
            >
              <th scope="row">
                <button type="button" aria-pressed={id === view.layout.value?.request}>
                  <code>{id}</code> {kind} <span class="failed">{fate}</span>
                </button>
              </th>
              <td class="start">{start}</td>
              <td>{length}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!listed.length && <p class="void">No request matches.</p>}
      {more > 0 && (
        <Button class="link" onClick={() => change({ most: wanted.value.most + 4 * PAGE })}>
          Show more of the {count(more, "other")}
        </Button>
      )}
    </div>
  );
}
