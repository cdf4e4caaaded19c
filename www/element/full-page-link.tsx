// Opens what is on show in the full page, if the author has said where that is and the log fits into a link.
import type { VNode } from "preact";
import { toFragment } from "../state/link.js";
import { useAnswer, useModel } from "../state/model.js";
import { snapshot } from "../state/snapshot.js";
import type { FigureState } from "./state.js";

export function FullPageLink({ state }: { state: FigureState }): VNode | null {
  const model = useModel();
  const address = useAnswer(async () => {
    const [{ page }, log, earlier] = [state.options.value, state.text.value, state.baselineText.value];
    if (!page || !log) return undefined;
    const runs = (text?: string | null) => (text === undefined ? [] : [{ text, name: "" }]);
    const fragment = await toFragment({ later: runs(log), earlier: runs(earlier) }, snapshot(model));
    return fragment && page + fragment;
  }).value;
  // A fenced block can set the address, and whoever writes one may not be allowed scripts.
  if (!address || Object.assign(document.createElement("a"), { href: address }).protocol === "javascript:") return null;
  return (
    <a href={address} target="_blank" rel="noopener">
      Open in the full page
    </a>
  );
}
