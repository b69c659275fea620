import { HISTORY_BYTES, HISTORY_CALLS } from '../limits.js';
import type { Registry } from '../registry/registry.js';
import type { CallRecord, Tool, ToolResult } from '../tool.js';

export const MASK = '[hidden]';
const SECRET_KEY =
  /pass(word|phrase|wd|code)|secret|token(?!s)|api_?key|authorization|card_?n(um|o)|cc_?num|(^|_)(cv[cv]|otp|pin)$/i;
/** No single call may push the rest out of the history. */
const MAX_KEPT = HISTORY_BYTES / 20;

export const isSecretKey = (key: string): boolean => SECRET_KEY.test(key);

/** A secret as it stands in a form's query string, and in other URLs. */
const inUrls = (secret: string): string[] => [
  String(new URLSearchParams({ '': secret })).slice(1),
  encodeURIComponent(secret.toWellFormed()),
];

const sizes = new WeakMap<CallRecord, number>();
let totalSize = 0;
let lastId = 0;

export function announce(registry: Registry, record: CallRecord): void {
  registry.dispatchEvent(new CustomEvent('record', { detail: record }));
}

function grow({ history }: Registry, record: CallRecord, characters: number): void {
  sizes.set(record, (sizes.get(record) ?? 0) + characters);
  totalSize += characters;
  while (history.length > HISTORY_CALLS || (totalSize > HISTORY_BYTES && history.length > 1)) {
    totalSize -= sizes.get(history.shift()!) ?? 0;
  }
}

/** Records one call, keeping its secrets out of both the arguments and the result. */
export class Recorder {
  readonly record: CallRecord;
  readonly #registry: Registry;
  readonly #secrets: string[] = [];

  constructor(registry: Registry, tool: Tool, caller: CallRecord['caller'], json: string) {
    this.#registry = registry;
    const copy: unknown = JSON.parse(json);
    // Also for arguments too large to keep, since the result may repeat their secrets.
    this.#mask(copy, tool.secretKeys ?? []);
    const kept = json.length > MAX_KEPT ? { omitted: `${json.length} characters` } : copy;
    this.record = {
      id: ++lastId,
      toolName: tool.descriptor.name,
      caller,
      arguments: kept,
      timestamp: Date.now(),
      state: 'running',
    };
    if (registry.history.push(this.record) === 1) totalSize = 0;
    grow(registry, this.record, json.length > MAX_KEPT ? 0 : json.length);
  }

  #mask(value: unknown, secretKeys: string[]): void {
    if (typeof value !== 'object' || value === null) return;
    const members = value as Record<string, unknown>;
    for (const key of Object.keys(members)) {
      const member = members[key];
      if (typeof member !== 'boolean' && (secretKeys.includes(key) || isSecretKey(key))) {
        const secret = typeof member === 'object' ? '' : String(member);
        if (secret.length > 2) this.#secrets.push(JSON.stringify(secret).slice(1, -1), ...inUrls(secret));
        members[key] = MASK;
      } else this.#mask(member, secretKeys);
    }
  }

  finish(result: ToolResult): void {
    const { record } = this;
    const json = JSON.stringify(result);
    const fits = json.length <= MAX_KEPT;
    if (!fits)
      {record.result = {
        content: [{ type: 'text', text: `(${json.length} characters, not kept)` }],
        isError: result.isError,
      };}
    else if (!this.#secrets.some((secret) => json.includes(secret))) record.result = result;
    else
      {record.result = JSON.parse(json, (_, member: unknown) =>
        typeof member === 'string' ? this.#scrub(member) : member,
      );}
    record.state = 'done';
    // A long call may have left the history already.
    if (record.id >= (this.#registry.history[0]?.id ?? Infinity))
      {grow(this.#registry, record, fits ? json.length : 0);}
  }

  #scrub(text: string): string {
    // A secret may stand in plain text, or escaped inside JSON text.
    return this.#secrets.reduce(
      (rest, escaped) => rest.replaceAll(escaped, MASK).replaceAll(JSON.parse(`"${escaped}"`), MASK),
      text,
    );
  }
}
