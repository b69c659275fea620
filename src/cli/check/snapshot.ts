// The contract of each page's tools, kept in a file so that a change to it is noticed.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { isObject } from '../../core/json.js';
import { maskUrl } from '../../core/secrets/mask.js';
import type { ToolDescriptor } from '../../core/tool.js';
import { causeOf, readJson } from '../files.js';

const FORMAT = 1;
const MAX_SHOWN = 200;

/** By tool name, the rest of its descriptor. */
type Contract = Record<string, unknown>;

const sorted = <Value>(entries: [string, Value][]): Record<string, Value> =>
  Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));

function shown(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** The order of choices or of required keys is no part of a contract. */
function listChanges(before: unknown[], after: unknown[], at: string): string[] {
  const missingFrom = (list: unknown[], other: unknown[]): unknown[] => {
    const known = new Set(other.map((item) => JSON.stringify(item)));
    return list.filter((item) => !known.has(JSON.stringify(item)));
  };
  const [lost, gained] = [missingFrom(before, after), missingFrom(after, before)];
  return [
    lost.length ? `${at} lost ${shown(lost)}` : [],
    gained.length ? `${at} gained ${shown(gained)}` : [],
  ].flat();
}

function differences(before: unknown, after: unknown, at: string): string[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (before === undefined) return [`${at} was added: ${shown(after)}`];
  if (after === undefined) return [`${at} was removed`];
  if (Array.isArray(before) && Array.isArray(after) && /\.(enum|required)$/.test(at)) {
    return listChanges(before, after, at);
  }
  if (!isObject(before) || !isObject(after)) {
    return [`${at} changed from ${shown(before)} to ${shown(after)}`];
  }
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) =>
    differences(old.get(key), now.get(key), at ? `${at}.${key}` : key),
  );
}

export class Snapshot {
  readonly #file: string;
  readonly #pages = new Map<string, Contract>();
  /** Pages of this origin are kept by their paths, so the same file serves for any host and port. */
  home = '';

  constructor(file: string, mayBeNew: boolean) {
    this.#file = file;
    if (!existsSync(file)) {
      if (mayBeNew) return;
      throw new Error(`There is no snapshot ${file}. To make it, add --update.`);
    }
    const { format, pages } = Object(readJson(file, 'snapshot'));
    if (format > FORMAT) {
      throw new Error(`The snapshot ${file} was written by a later version of webmcp-elements.`);
    }
    if (format !== FORMAT || !isObject(pages) || !Object.values(pages).every(isObject)) {
      throw new Error(`${file} is not a snapshot that "check --update" wrote.`);
    }
    for (const [key, contract] of Object.entries(pages)) this.#pages.set(key, contract as Contract);
  }

  /** What differs from the file, one line for each change. The page's tools are noted for `write`. */
  compare(url: URL, tools: ToolDescriptor[]): string[] {
    const key = maskUrl(url.origin === this.home ? url.pathname + url.search + url.hash : url.href);
    const contract = sorted(tools.map(({ name, ...rest }) => [name, rest]));
    const before = this.#pages.get(key) ?? {};
    this.#pages.set(key, contract);
    return differences(before, contract, '');
  }

  /** Pages that were not checked this time stay as they were. The file is replaced whole or not at all. */
  write(): void {
    const draft = `${this.#file}.${process.pid}`;
    try {
      writeFileSync(
        draft,
        `${JSON.stringify({ format: FORMAT, pages: sorted([...this.#pages]) }, null, 2)}\n`,
      );
      renameSync(draft, this.#file);
    } catch (error) {
      throw new Error(`Cannot write the snapshot ${this.#file}: ${causeOf(error)}.`, { cause: error });
    }
  }
}
