// Node 20 has no `Uint8Array.toBase64`, and a page has no `Buffer`.

export async function toBase64(content: Blob | BufferSource): Promise<string> {
  const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
