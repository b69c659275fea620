import { HISTORY_BYTES, HISTORY_CALLS } from '../limits.js';
import type { Registry } from '../registry/registry.js';
import { maskArguments } from '../secrets/mask.js';
import { Redactor } from '../secrets/redactor.js';
import type { CallRecord, Tool, ToolResult } from '../tool.js';

/** No single call may push the rest out of the history. */
const MAX_KEPT = HISTORY_BYTES / 20;

/** The strings and numbers in a secret argument, which may be an object such as `{first, second}`. */
const leavesOf = (value: unknown): string[] =>
  typeof value === 'object' ? Object.values(value ?? {}).flatMap(leavesOf) : [String(value)];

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
  readonly #secrets: [name: string, value: string][] = [];

  constructor(registry: Registry, tool: Tool, caller: CallRecord['caller'], json: string) {
    this.#registry = registry;
    // Also for arguments too large to keep, since the result may repeat their secrets.
    const copy: unknown = maskArguments(JSON.parse(json), tool.secretKeys, (key, value) => {
      for (const leaf of leavesOf(value)) this.#secrets.push([key, leaf]);
    });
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

  finish(result: ToolResult): void {
    const { record } = this;
    const json = JSON.stringify(result);
    const fits = json.length <= MAX_KEPT;
    if (fits) record.result = this.#secrets.length ? Redactor.of(this.#secrets).redact(result) : result;
    else {
      const text = `(${json.length} characters, not kept)`;
      record.result = { content: [{ type: 'text', text }], isError: result.isError };
    }
    record.state = 'done';
    // A long call may have left the history already.
    if (record.id >= (this.#registry.history[0]?.id ?? Infinity)) {
      grow(this.#registry, record, fits ? json.length : 0);
    }
  }
}
