// Base64 in the alphabet that is safe in addresses. Reading takes the plain alphabet too.

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 0x2000) binary += String.fromCharCode(...bytes.subarray(at, at + 0x2000));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function gunzipped(base64: string): Promise<ArrayBuffer> {
  const { body } = new Response(fromBase64(base64));
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
