// dist/exclusive-time.js has a size budget, and meets it by leaving out the JSON readers and the SVG writer. When
// one is needed, it brings in dist/exclusive-time.full.js from beside itself.
import { toBlobOrStream } from "./chunks.js";
import type { Load, Log } from "./log.js";

type Loader = (request: Load) => Promise<Log>;

const OFFERED = Symbol.for("exclusive-time.load");
const offers = globalThis as { [OFFERED]?: Loader };

/** How the full script makes itself known. */
export function offer(load: Loader): void {
  offers[OFFERED] = load;
}

/** To be called while the lean script first runs, which is when it can learn its own address. */
export function withFullScript(load: Loader): Loader {
  const own = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
  // Read now: after client-side navigation, a relative `src` resolves to somewhere else.
  const address = own?.src;
  let arrival: Promise<unknown> | undefined;
  const bringIn = (): Promise<unknown> =>
    new Promise((settle) => {
      if (!address) return settle(undefined);
      const src = new URL("exclusive-time.full.js", address).href;
      const script = Object.assign(document.createElement("script"), { src, nonce: own?.nonce });
      script.onload = script.onerror = settle;
      document.head.append(script);
    });

  return async (request) => {
    if (offers[OFFERED]) return offers[OFFERED](request);
    // It may have to be read twice, which a stream cannot be.
    const source = toBlobOrStream(request.input);
    const again = { ...request, input: "getReader" in source ? await new Response(source).blob() : source };
    const log = await load(again);
    // That is what the lean wasm calls any JSON, along with an error that says which file is missing.
    if (!request.needsFull && (await log.ask("summary")).format !== "chrome") return log;
    arrival ??= bringIn();
    await arrival;
    const full = offers[OFFERED] as Loader | undefined;
    if (full || request.needsFull) log.close();
    if (!full && request.needsFull)
      throw new Error("This takes exclusive-time.full.js. Put it beside exclusive-time.js.");
    return full?.(again) ?? log;
  };
}
