// The live figure takes the place of its picture: in the same box, and with what the reader has done meanwhile.
import { clamp } from "../state/viewport.js";
import { type Activation, type Click, pictureOf } from "./activation.js";

/** The live parts, by the names that the picture has for them. */
const PARTS: Record<string, string> = {
  chart: "canvas",
  row: ".functions tbody th > button",
  ...Object.fromEntries(
    ["name", "change", "exclusive", "share", "total", "calls", "critical"].map((by) => [by, `thead .${by} button`]),
  ),
  button: ".stepper button",
  choice: ".problem .controls > .controls > button",
  log: "textarea",
  answer: ".quiz input, .quiz button",
  code: "details > summary",
};
/** How much of its lower padding a frame can give up, in pixels. */
const SPARE = 12;

/** `uncover` takes the picture away. Until then the live figure lies behind it, unseen. */
export function takeOver(element: HTMLElement, activation: Activation | undefined, uncover: () => void): void {
  const [shadow, picture] = [element.shadowRoot as ShadowRoot, pictureOf(element) ?? element];
  const frame = shadow.querySelector(".root") as HTMLElement;
  const [held, drawn, live] = [element, picture, frame].map((box) => box.getBoundingClientRect());
  const hadFocus = element.contains(document.activeElement);
  fit(frame, held.height, live.height - held.height);
  uncover();
  picture.removeAttribute("aria-busy");

  const [clicks, keys] = [activation?.clicks.splice(0) ?? [], activation?.keys.splice(0) ?? []];
  const usual = [".stepper button:nth-of-type(3)", PARTS.answer, PARTS.chart].map((one) => shadow.querySelector(one));
  const focus = (target?: Element): HTMLElement | undefined => {
    const focused = [target?.closest("button, canvas, input, summary, textarea"), ...usual].find(
      Boolean,
    ) as HTMLElement;
    if (hadFocus) focused?.focus({ preventScroll: true });
    return hadFocus ? focused : undefined;
  };
  void (async () => {
    let focused = focus();
    for (const one of clicks) {
      focused = focus(click(one, frame, drawn));
      await drawing();
    }
    if (focused) await press(keys, focused);
  })();
}

/** Each click or key acts on what the one before has drawn. */
const drawing = (): Promise<unknown> => new Promise(requestAnimationFrame);

/** Returns what it was on. */
function click({ part, x, y }: Click, frame: HTMLElement, picture: DOMRect): HTMLElement | undefined {
  const [[name = "", index = 0] = [], live] = [part?.split(" "), frame.getBoundingClientRect()];
  let target: HTMLElement | undefined = name
    ? frame.querySelectorAll<HTMLElement>(PARTS[name])[Number(index)]
    : undefined;
  let point = { clientX: live.left + x, clientY: (target?.getBoundingClientRect().top ?? 0) + y };
  if (!name) {
    // A picture from elsewhere names no parts, and may have been scaled.
    const [across, down] = [x / picture.width, y / picture.height];
    point = { clientX: live.left + across * live.width, clientY: live.top + down * live.height };
    const hit = (frame.getRootNode() as ShadowRoot).elementFromPoint(point.clientX, point.clientY);
    target = hit?.closest<HTMLElement>("canvas, tbody tr") ?? undefined;
  }
  for (const type of ["pointerdown", "pointerup", "click"])
    target?.dispatchEvent(new PointerEvent(type, { ...point, bubbles: true }));
  return target;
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
    await drawing();
    if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true })))
      continue;
    if (target.matches("button") && /^(Enter| )$/.test(key)) target.click();
    else if (target.matches(":read-write") && key.length === 1) document.execCommand("insertText", false, key);
  }
}
