// Fetches a log. Every way of failing gets a message that an author can act on.

/** `onProgress` is told what part has come, if the server says how much will. */
export async function fetchLog(
  address: string,
  signal: AbortSignal,
  onProgress: (part: number) => void,
): Promise<Blob> {
  const failure = (why: string): Error => new Error(`Could not load ${address}: ${why}`);
  const outOfReach = (): never => {
    throw failure("it is out of reach, or this page may not read it. Check the address, and serve both from one site.");
  };
  const { ok, status, headers, body } = await fetch(address, { signal }).catch(outOfReach);
  if (!ok) throw failure(`the server answered ${status}. Check the address.`);
  // The length of a compressed transfer says nothing about the bytes that come out of it.
  const length = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      bytes += chunk.length;
      if (length && !signal.aborted) onProgress(bytes / length);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter)).blob().catch(outOfReach);
}
