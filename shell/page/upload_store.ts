// Keeps uploads across a reload of this tab, and for nobody else. They are too large for sessionStorage, so
// they are encrypted in IndexedDB, and only the key is in sessionStorage, which ends with the tab.
// The cipher is a library's, since a page on plain http has no `crypto.subtle`.
import { xchacha20 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/ciphers/utils.js";
import { createStore, delMany, get, getMany, keys, set } from "idb-keyval";
import type { Parts } from "./tables.ts";

const TAB_ITEM = "svdlab-upload-key";
// One chunk is encrypted in a few milliseconds, so a large file does not block the page.
const CHUNK_BYTES = 1 << 20;
const NONCE_BYTES = 24;
const HOUR_MS = 60 * 60 * 1000;
// An open tab records a heartbeat every hour. The retention also covers a device that sleeps for weeks.
const RETENTION_MS = 30 * 24 * HOUR_MS;
const HEARTBEAT = "heartbeat";

interface TabKey {
  id: string;
  keyHex: string;
}

interface Chunk {
  nonce: Uint8Array;
  ciphertext: Uint8Array;
}

/** Stored as chunk 0, after the others, so that an upload with a manifest is complete. */
type Manifest = { name: string; size: number }[];

// The keys are [tab id, upload name, chunk index] and [tab id, HEARTBEAT].
const database = createStore("svdlab", "uploads");

function readTabKey(): TabKey | null {
  return JSON.parse(sessionStorage.getItem(TAB_ITEM) ?? "null") as TabKey | null;
}

function createTabKey(): TabKey {
  const tab = { id: bytesToHex(randomBytes(16)), keyHex: bytesToHex(randomBytes(32)) };
  sessionStorage.setItem(TAB_ITEM, JSON.stringify(tab));
  return tab;
}

async function writeChunk(tab: TabKey, name: string, index: number, content: Blob): Promise<void> {
  const nonce = randomBytes(NONCE_BYTES);
  const ciphertext = xchacha20(hexToBytes(tab.keyHex), nonce, new Uint8Array(await content.arrayBuffer()));
  await set([tab.id, name, index], { nonce, ciphertext } satisfies Chunk, database);
}

async function readChunk(tab: TabKey, name: string, index: number): Promise<Blob> {
  const chunk = await get<Chunk>([tab.id, name, index], database);
  if (!chunk) throw new Error(`Chunk ${String(index)} of ${name} is not stored.`);
  return new Blob([xchacha20(hexToBytes(tab.keyHex), chunk.nonce, chunk.ciphertext)]);
}

async function recordHeartbeat(): Promise<void> {
  const tab = readTabKey();
  if (tab) await set([tab.id, HEARTBEAT], Date.now(), database);
}

/** The key of a closed tab is gone, so its uploads cannot be read and only take space. */
async function deleteExpiredUploads(): Promise<void> {
  const allKeys = await keys<[tabId: string, ...rest: (string | number)[]]>(database);
  const tabIds = [...new Set(allKeys.map(([id]) => id))];
  const heartbeats = await getMany<number | undefined>(
    tabIds.map((id) => [id, HEARTBEAT]),
    database,
  );
  const expiredIds = tabIds.filter((_id, index) => (heartbeats[index] ?? 0) < Date.now() - RETENTION_MS);
  await delMany(
    allKeys.filter(([id]) => expiredIds.includes(id)),
    database,
  );
}

/** Keeps this tab's uploads from expiring for as long as it is open. */
export function startHeartbeat(): void {
  // Where storage is denied there is nothing to keep alive.
  const beat = (): void => void recordHeartbeat().catch(() => undefined);
  beat();
  setInterval(beat, HOUR_MS);
}

/** Rejects where storage is denied or full. */
export async function storeUpload(name: string, parts: Parts): Promise<void> {
  const tab = readTabKey() ?? createTabKey();
  await recordHeartbeat();
  await deleteExpiredUploads();
  const content = new Blob(parts.map((part) => part.content));
  for (let start = 0; start < content.size; start += CHUNK_BYTES)
    await writeChunk(tab, name, 1 + start / CHUNK_BYTES, content.slice(start, start + CHUNK_BYTES));
  const manifest: Manifest = parts.map((part) => ({ name: part.name, size: part.content.size }));
  await writeChunk(tab, name, 0, new Blob([JSON.stringify(manifest)]));
}

/** Rejects if this tab has not stored the upload. */
export async function loadUpload(name: string): Promise<Parts> {
  const tab = readTabKey();
  if (!tab) throw new Error("This tab has stored no upload.");
  const manifest = JSON.parse(await (await readChunk(tab, name, 0)).text()) as Manifest;
  const totalBytes = manifest.reduce((sum, { size }) => sum + size, 0);
  const chunks = [];
  while (chunks.length * CHUNK_BYTES < totalBytes) chunks.push(await readChunk(tab, name, 1 + chunks.length));
  const content = new Blob(chunks);
  let end = 0;
  return manifest.map((part) => ({ name: part.name, content: content.slice(end, (end += part.size)) }));
}
