// The live figure takes the place of its picture: in the same box, and with what the reader has done meanwhile.
import { clamp } from "../state/viewport.js";
import { pictureOf, type Wish } from "./wish.js";

/** The live parts, by the names that the picture has for them. */
const PARTS: Record<string, string> = {
  chart: "canvas",
  row: ".functions tbody th > button",
  button: ".stepper button",
  choice: ".problem .controls > .controls > button",
  log: "textarea",
  answer: ".quiz input, .quiz button",
  code: "details > summary",
};
/** How much of its lower padding a frame can give up, in pixels. */
const SPARE = 12;

/** `uncover` takes the picture away. Until then the live figure lies behind it, unseen. */
export function takeOver(element: HTMLElement, wish: Wish | undefined, uncover: () => void): void {
  const [shadow, picture] = [element.shadowRoot as ShadowRoot, pictureOf(element) ?? element];
  const frame = shadow.querySelector(".root") as HTMLElement;
  const [held, drawn, live] = [element, picture, frame].map((box) => box.getBoundingClientRect());
  const hadFocus = element.contains(document.activeElement);
  fit(frame, held.height, live.height - held.height);
  uncover();
  picture.removeAttribute("aria-busy");

  const { click, keys = [] } = wish ?? {};
  const [name = "", index = 0] = click?.part?.split(" ") ?? [];
  let target = name ? shadow.querySelectorAll<HTMLElement>(PARTS[name])[Number(index)] : undefined;
  let point = click && { clientX: live.left + click.x, clientY: (target?.getBoundingClientRect().top ?? 0) + click.y };
  if (click && !name) {
    // A picture from elsewhere names no parts, and may have been scaled.
    const [across, down] = [click.x / drawn.width, click.y / drawn.height];
    point = { clientX: live.left + across * live.width, clientY: live.top + down * live.height };
    target =
      shadow.elementFromPoint(point.clientX, point.clientY)?.closest<HTMLElement>("canvas, tbody tr") ?? undefined;
  }
  for (const type of ["pointerdown", "pointerup", "click"])
    target?.dispatchEvent(new PointerEvent(type, { ...point, bubbles: true }));

  const usual = [".stepper button:nth-of-type(3)", PARTS.answer, PARTS.chart].map((one) => shadow.querySelector(one));
  const focused = [target?.closest("button, canvas, input, summary, textarea"), ...usual].find(Boolean) as HTMLElement;
  if (hadFocus) focused?.focus({ preventScroll: true });
  void press(hadFocus && focused ? keys.splice(0) : [], focused);
  if (wish) wish.click = undefined;
}

/** What is too high comes off the padding. A part that scrolls anyway gives the rest, or takes the room that is over. */
function fit(frame: HTMLElement, height: number, excess: number): void {
  const boxes = [...frame.querySelectorAll<HTMLElement>(".chart-scroller, .table")];
  const scroller = boxes.find(({ scrollHeight, clientHeight }) => scrollHeight > clientHeight + 1);
  const ofPadding = clamp(excess, 0, SPARE);
  if (scroller) scroller.style.maxHeight = `${Math.max(scroller.clientHeight - excess + ofPadding, 200)}px`;
  frame.style.setProperty("--excess", `${ofPadding}px`);
  frame.style.minHeight = `${height}px`;
}

/** An event that a script makes does nothing by itself, so its usual effect is made too. */
async function press(keys: KeyboardEvent[], target: HTMLElement): Promise<void> {
  for (const { key, shiftKey } of keys) {
    // Each acts on what the one before has drawn.
    await new Promise(requestAnimationFrame);
    if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true })))
      continue;
    if (target.matches("button") && /^(Enter| )$/.test(key)) target.click();
    else if (target.matches(":read-write") && key.length === 1) document.execCommand("insertText", false, key);
  }
}
