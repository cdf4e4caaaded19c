// dist/exclusive-time.lazy.js: stands in for the whole script, and loads that from beside itself when it is needed.
import { type Activation, FENCE, page, pictureOf } from "./element/activation.js";

const STYLES = `:where(exclusive-time:not([hidden])){display:block;margin-block:1em}
exclusive-time>[aria-busy]{cursor:progress!important;opacity:.6;transition:opacity .3s .3s}`;

const FAILURE = "exclusive-time-failure";

const own = document.currentScript as HTMLScriptElement;
const address = own.src.replace(/[^/?#]*(?=[?#]|$)/, "exclusive-time.js");
const activations = new WeakMap<Element, Activation & { request(): void }>();
let loading: Promise<unknown> | undefined;
let isPressed = false;

function loadEngine(): Promise<unknown> {
  loading ??= new Promise((onload, fail) => {
    const onerror = (): void => {
      loading = undefined;
      fail(new Error(`The live chart could not be loaded from ${address}.`));
    };
    document.head.append(
      Object.assign(document.createElement("script"), { src: address, nonce: own.nonce, onload, onerror }),
    );
  });
  return loading;
}

/** If that fails, the figure says so, and the next touch tries again. */
async function loadFor(element: Element): Promise<void> {
  const failure = await loadEngine().then(
    () => undefined,
    ({ message }: Error) => message,
  );
  if (element.nextElementSibling?.className === FAILURE) element.nextElementSibling.remove();
  if (!failure) return;
  element.after(
    Object.assign(document.createElement("p"), { className: FAILURE, role: "alert", textContent: failure }),
  );
  pictureOf(element)?.removeAttribute("aria-busy");
}

function activationOf(element: Element): (Activation & { request(): void }) | undefined {
  if (pictureOf(element) && !activations.has(element)) {
    let request = (): void => {};
    const requested = new Promise<void>((resolve) => {
      request = resolve;
    });
    activations.set(element, { requested, request, clicks: [], keys: [] });
  }
  return activations.get(element);
}

/** The live chart takes over between two presses, never during one. */
function onTouch(event: Event): void {
  const { type, target } = event as Event & { target: Element };
  if (type.startsWith("pointer")) isPressed = type === "pointerdown";
  // The events of a live figure have the element itself as their target.
  const element = target.parentElement?.closest("exclusive-time");
  const [activation, picture] = [element && activationOf(element), element && pictureOf(element)];
  if (!activation || !picture) return;
  if (event instanceof KeyboardEvent) {
    if (!loading || event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Shift|F\d+)$/.test(event.key)) return;
    activation.keys.push(event);
    event.preventDefault();
    event.stopPropagation();
  } else if (type === "click") {
    const [{ clientX, clientY }, part] = [event as MouseEvent, target.getAttribute("data-part")];
    const [{ left }, { top }] = [picture, part ? target : picture].map((box) => box.getBoundingClientRect());
    activation.clicks.push({ part, x: clientX - left, y: clientY - top });
  }
  picture.setAttribute("aria-busy", "true");
  void loadFor(element as Element);
  // A tap's click comes in a task of its own.
  if (!isPressed) setTimeout(activation.request);
}

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) if (isIntersecting && !pictureOf(target)) void loadFor(target);
  },
  { rootMargin: "600px" },
);

function findFigures(): void {
  // Until then, an element may not have its picture yet.
  if (document.readyState === "loading") return;
  for (const figure of document.querySelectorAll(`exclusive-time, ${FENCE}`)) {
    const picture = pictureOf(figure);
    if (!picture) nearing.observe(figure);
    else if (!picture.hasAttribute("tabindex")) picture.tabIndex = 0;
  }
}

if (!customElements.get("exclusive-time") && !page.exclusiveTimeActivation) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  page.exclusiveTimeActivation = activationOf;
  for (const type of ["pointerdown", "pointerup", "pointercancel", "click", "focusin", "keydown"])
    document.addEventListener(type, onTouch, { capture: true });
  new MutationObserver(findFigures).observe(document, { childList: true, subtree: true });
  document.addEventListener("readystatechange", findFigures);
  findFigures();

  // The whole script puts the real functions in their place.
  const world = globalThis as unknown as { ExclusiveTime: Record<string, (...args: unknown[]) => unknown> };
  const later = (name: string) => [
    name,
    (...args: unknown[]) => loadEngine().then(() => world.ExclusiveTime[name](...args)),
  ];
  world.ExclusiveTime = Object.fromEntries(["analyze", "exclusiveTime", "renderSvg"].map(later));
}
