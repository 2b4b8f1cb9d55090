// Which steps are done. It outlives a reload where storage is allowed.

const ITEM = "svdlab-lessons";

function stored(): string[] {
  try {
    return (localStorage.getItem(ITEM) ?? "").split(" ").filter(Boolean);
  } catch {
    return [];
  }
}

const done = new Set(stored());
/** The entries that `forgetProgress` has removed and `restoreProgress` has not yet put back. */
const forgotten = new Set<string>();

function store(): void {
  try {
    localStorage.setItem(ITEM, [...done].join(" "));
  } catch {
    return;
  }
}

export function isDone(lesson: string, step: number): boolean {
  return done.has(`${lesson}/${String(step)}`);
}

export function markDone(lesson: string, step: number): void {
  // Other labs on the page may have added steps meanwhile.
  for (const entry of [...stored(), `${lesson}/${String(step)}`]) done.add(entry);
  store();
}

export function forgetProgress(): void {
  for (const entry of [...done, ...stored()]) forgotten.add(entry);
  done.clear();
  store();
}

export function canRestoreProgress(): boolean {
  return forgotten.size > 0;
}

/** Undoes `forgetProgress`, and keeps the steps that were done since. */
export function restoreProgress(): void {
  for (const entry of [...forgotten, ...stored()]) done.add(entry);
  forgotten.clear();
  store();
}
