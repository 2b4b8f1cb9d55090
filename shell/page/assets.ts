// Loads the assets that single_file.ts describes.
import type { Bytes } from "./protocol.ts";

declare global {
  var svdlabAssets: Record<string, string | undefined> | undefined;
}

export function hasAsset(name: string): boolean {
  return globalThis.svdlabAssets?.[name] !== undefined;
}

/** A worker's module has the first lab alone, or all of them. "codecs" only imports files. */
export type Tier = "first" | "all" | "codecs";

/** Resolves whether or not it loads. */
async function runScript(src: string): Promise<void> {
  const script = Object.assign(document.createElement("script"), { src });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
}

export async function packedAsset(name: string): Promise<string> {
  if (!hasAsset(name)) await runScript(`assets/${name}.js?${BUILD_ID}`);
  const base64 = globalThis.svdlabAssets?.[name];
  if (base64 === undefined) throw new Error(`“${name}” could not be downloaded. Check the connection, and try again.`);
  return base64;
}

async function through(bytes: BlobPart, stream: GenericTransformStream): Promise<Bytes> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

export async function asset(name: string): Promise<Bytes> {
  const text = atob(await packedAsset(name));
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  return through(packed, new DecompressionStream("gzip"));
}

export async function assetText(name: string): Promise<string> {
  return new TextDecoder().decode(await asset(name));
}

export async function packAsset(content: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await through(content, new CompressionStream("gzip"))]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const address = reader.result as string;
  return address.slice(address.indexOf(",") + 1);
}

export async function scriptAddress(name: string): Promise<string> {
  return URL.createObjectURL(new Blob([await asset(name)], { type: "text/javascript" }));
}

export async function runAsset(name: string): Promise<void> {
  await runScript(await scriptAddress(name));
}
