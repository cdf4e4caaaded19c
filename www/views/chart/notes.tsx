// An author's notes and a log's cuts, below the chart. They are real text, so they wrap and can be read out.
import type { VNode } from "preact";
import type { PlacedNote } from "#wasm";

export function NoteTexts({ notes }: { notes: PlacedNote[] }): VNode {
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map(({ subject, text, row, room, isLeftOfLine }) => (
        <li
          key={subject + text}
          class={isLeftOfLine ? "leftward" : ""}
          style={{
            gridRow: String(row + 1),
            marginLeft: `${100 * room.from}%`,
            marginRight: `${100 - 100 * room.to}%`,
          }}
        >
          <span class="unseen">{subject}: </span>
          {text}
        </li>
      ))}
    </ul>
  );
}
