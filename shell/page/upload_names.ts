// The names by which scenes refer to uploads. web/session/content_names.hpp makes them.
//
// A name also says whose data it is: "upload-HASH" is a student's, and "upload-host-HASH" the host page's. So a
// scene's text alone tells whether it is private, in any frame and after any reload or undo. The names in a
// host's calls and files move to the host's namespace, so its data never collides with a student's.
import type { Pairs } from "./protocol.ts";

const UPLOAD_PREFIX = "upload-";
const HOST_PREFIX = "upload-host-";
// The value of `source`, alone or inside a pin, in any spelling that a scene accepts.
const UPLOAD_NAME = /upload-(?<=(?:^|(?:^|[|^])\s*source\s*=)\s*upload-)(?:host-)?[0-9a-f]{16}(?:_[a-z]+)?/gi;

/** Whose data an upload is. */
export type Owner = "student" | "host";

export const isUpload = (name: string): boolean => name.startsWith(UPLOAD_PREFIX);

export const isHostUpload = (name: string): boolean => name.startsWith(HOST_PREFIX);

export function assignOwner(name: string, owner: Owner): string {
  return name.replace(/^upload-(host-)?/i, owner === "host" ? HOST_PREFIX : UPLOAD_PREFIX);
}

/** Replaces each name of an upload in the value of one scene key. */
export function renameUploads(value: string, rename: (name: string) => string): string {
  return value.replace(UPLOAD_NAME, rename);
}

export function renameUploadsInScene(scene: Pairs, rename: (name: string) => string): Pairs {
  return scene.map(([key, value]) => [key, renameUploads(value, rename)]);
}

export function listUploads(scene: Pairs): string[] {
  return scene.flatMap(([, value]) => value.match(UPLOAD_NAME) ?? []);
}
