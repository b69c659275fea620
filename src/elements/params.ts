import { lazy } from '../core/lazy.js';
import type { Made } from '../core/registry/made.js';
import type { FieldParam } from '../forms/model/fields.js';
import type { WebMCPParam } from './param-element.js';

const loadLookup = lazy(() => import('./param-lookup.js'));
/** Exists once the page has had a parameter. */
let changed: Set<WebMCPParam> | undefined;

export function noteParam(param: WebMCPParam): void {
  (changed ??= new Set()).add(param);
  // A failed download is reported by the tools that wait for it.
  loadLookup().then(
    ({ takeNote }) => takeNote(changed!),
    () => {},
  );
}

export const paramsOf = (tool: Element): Made<FieldParam[]> =>
  changed ? (loadLookup.loaded?.lookUp(tool, changed) ?? loadLookup()) : [];
