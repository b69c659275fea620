import type { Draft } from '../../audit/suggestions.js';
import { isObject } from '../../core/json.js';
import { withStorage } from '../../core/storage.js';

const STORAGE_KEY = 'webmcp-elements.draft';

/** A draft, and the path of the page on which it was begun. */
export interface PlacedDraft extends Draft {
  path: string;
}

const isDraft = (draft: unknown): draft is PlacedDraft =>
  isObject(draft) &&
  /^(form|read|click|open)$/.test(String(draft.kind)) &&
  [draft.name, draft.description, draft.target, draft.path, draft.result ?? '', draft.error ?? ''].every(
    (text) => typeof text === 'string',
  );

/**
 * A draft follows the tab, because the messages for `result` and `error` are on the page that a form leads
 * to.
 */
export function loadDraft(): PlacedDraft | undefined {
  const stored: unknown = withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY)!));
  return isDraft(stored) ? stored : undefined;
}

export function saveDraft(draft?: PlacedDraft): void {
  withStorage((storage) =>
    draft ? storage.setItem(STORAGE_KEY, JSON.stringify(draft)) : storage.removeItem(STORAGE_KEY),
  );
}
