/** What this browser keeps. Storage may be full or switched off, which must break nothing. */
export function readStored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`testhand:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value, or forgets it when it is undefined, and gives whether that worked. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`testhand:${key}`);
    else localStorage.setItem(`testhand:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
