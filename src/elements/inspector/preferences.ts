import { isObject } from '../../core/json.js';

const STORAGE_KEY = 'webmcp-elements.inspector';

/** What the person chose in the panel. It holds for every page of the origin. */
interface Preferences {
  position?: string;
  port?: string;
}

function readAll(): Record<string, unknown> {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(STORAGE_KEY)!);
    return isObject(stored) ? stored : {};
  } catch {
    // It is damaged, or this page may not use storage.
    return {};
  }
}

export function recall(key: keyof Preferences): string | undefined {
  const value = readAll()[key];
  return typeof value === 'string' ? value : undefined;
}

export function remember(choice: Preferences): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...readAll(), ...choice }));
  } catch {
    // Storage is blocked or full, so the choice holds for this page only.
  }
}
