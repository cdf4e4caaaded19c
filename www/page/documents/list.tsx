// Under Open: the logs of this tab, and what is kept in this browser.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Stored } from "../../state/stored.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";
import { toast } from "../../ui/toast.js";
import { programIn } from "../program/recording.js";
import { showSolution } from "../solution/pane.js";
import { type Kept, kept, put } from "../storage/kept.js";
import { replace, resume } from "../workspace.js";
import { LIMITS_OF_KEEPING, when } from "./keeping.js";
import { type Document, documents, fromKept, isKept, isSame, remove, unkept } from "./shelf.js";

async function openKept(entry: Kept): Promise<void> {
  // The page opens on the latest.
  put({ ...entry, time: Date.now() });
  const here = documents.peek().find((one) => one.keptId === entry.id && isKept(one));
  if (entry.isSolution) await showSolution(entry);
  else await (here ? resume(here.id) : replace(await fromKept(entry)));
}

export function DocumentList(): VNode {
  const entries = kept.value.filter((entry, at, all) => all.findIndex((other) => isSame(other, entry)) === at);
  const sketch = ({ later: [{ name, text }], earlier }: Document): Stored => ({
    name,
    log: text ?? undefined,
    baseline: earlier[0],
  });
  return (
    <>
      {unkept.value.length > 0 && <h2>Only in this tab</h2>}
      <div class="recents">
        {unkept.value.map((one) => (
          <Item
            key={one.id}
            log={one}
            stored={sketch(one)}
            aside={one.isEdited && "edited"}
            onOpen={() => resume(one.id)}
          />
        ))}
      </div>
      {entries.length > 0 && <h2>Kept in this browser</h2>}
      <div class="recents">
        {entries.map((entry) => (
          <Item
            key={entry.id}
            log={entry}
            stored={entry.isSolution ? { ...entry, name: "A solution" } : entry}
            aside={when(entry.time)}
            onOpen={() => openKept(entry)}
          />
        ))}
      </div>
      {entries.length > 0 && <p class="muted">{LIMITS_OF_KEEPING}</p>}
    </>
  );
}

interface ItemProps {
  log: Kept | Document;
  stored: Stored;
  aside: string | false | undefined;
  onOpen(): unknown;
}

function Item({ log, stored, aside, onOpen }: ItemProps): VNode {
  const text = programIn(stored.log ?? "")?.source ?? stored.log ?? "";
  const start = text.slice(0, 200).trim().replace(/\s+/g, " ").slice(0, 40);
  const name = stored.baseline ? `${stored.baseline.name || "Before"} → ${stored.name || "After"}` : stored.name;
  const title = name || start || "A large log";
  const box = useRef<HTMLDivElement>(null);
  const onRemove = (): void => {
    // This button is about to go, and the focus must stay in the menu.
    const { nextElementSibling: next, previousElementSibling: previous } = box.current as HTMLElement;
    (next ?? previous ?? box.current?.closest(".menu-list"))?.querySelector("button")?.focus();
    toast(`Removed “${title}”.`, { action: { label: "Undo", act: remove(log) } });
  };
  return (
    <div class="recent" ref={box}>
      <Button class="grow" onClick={onOpen}>
        {title} <small>{name && start}</small>
        <small>{[text && count(text.trimEnd().split("\n").length, "line"), aside].filter(Boolean).join(", ")}</small>
      </Button>
      <Button class="stays" label={`Remove ${title}`} onClick={onRemove}>
        ×
      </Button>
    </div>
  );
}
