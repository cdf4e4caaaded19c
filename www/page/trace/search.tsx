// Search by name: dims what does not match, lists what does, and goes from call to call.
import type { VNode } from "preact";
import { useAnswer } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";
import { model } from "../workspace.js";

export function Search(): VNode {
  const { source, view } = model;
  const matches = useAnswer((log) => log.ask("matches", view.figures.value)).value;
  const hidable = useAnswer((log) =>
    view.search.value ? log.ask("hidden", { hidden: [view.search.value] }) : undefined,
  ).value?.[0].functions;
  const hide = (): void => {
    view.setHidden([...view.hidden.value, view.search.value]);
    view.search.value = "";
  };
  const go = async (forwards: boolean): Promise<void> => {
    const id = await source.ask((log) => log.ask("find", view.current.value, view.selected.value?.call?.id, forwards));
    if (id !== undefined) await view.goTo(id);
  };
  return (
    <div class="stack search">
      <div class="controls">
        <input
          type="search"
          class="grow"
          aria-label="Search functions"
          placeholder="Search functions"
          value={view.search}
          onInput={({ currentTarget }) => {
            view.search.value = currentTarget.value;
          }}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && go(!shiftKey)}
        />
        {Boolean(matches?.functions) && (
          <div class="joined">
            <Button label="Previous match" onClick={() => go(false)}>
              ↑
            </Button>
            <Button label="Next match" onClick={() => go(true)}>
              ↓
            </Button>
          </div>
        )}
      </div>
      <p class="muted" aria-live="polite">
        {matches &&
          (matches.functions
            ? `${count(matches.functions, "function")}: ${matches.exclusive} exclusive, ${matches.share}`
            : `No function's name or file holds “${view.search}”.`)}
      </p>
      {Boolean(hidable) && (
        <Button class="link" onClick={hide}>
          Hide {count(hidable ?? 0, "function")} with these whole words in the name or file
        </Button>
      )}
    </div>
  );
}
