import { createHash } from 'node:crypto';
import { MAX_TOOLS } from '../core/limits.js';

/** Providers take 64 characters, of which a client uses some for a prefix such as "mcp__webmcp__". */
const MAX_LENGTH = 51;
const RESERVED = ['webmcp_list_tools', 'webmcp_call_tool', 'browser_tabs', 'browser_read', 'browser_execute'];

export interface Claim {
  /** The same for one tool of one tab, also on the tab's next page. */
  key: string;
  /** What the page calls the tool. */
  wanted: string;
}

function withSuffix(name: string, seed: string): string {
  const suffix = createHash('sha256').update(seed).digest('hex').slice(0, 6);
  return `${name.slice(0, MAX_LENGTH - suffix.length - 1)}_${suffix}`;
}

function portable(wanted: string): string {
  const name = wanted.replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  return name.length > MAX_LENGTH ? withSuffix(name, wanted) : name;
}

/** Gives each tool a name that every provider accepts. The first to want a name gets it, and no tool is renamed while it exists. */
export class ToolNames {
  /** Kept after a tool has gone, so that it returns under the same name and does not take that of another tab's tool. */
  readonly suffixed: Set<string>;
  #held = new Map<string, string>();

  constructor(suffixed: string[] = []) {
    this.suffixed = new Set(suffixed);
  }

  /** The names of all tools that exist now, by key. */
  assign(claims: Claim[]): Map<string, string> {
    const held = new Map<string, string>();
    const taken = new Set(RESERVED);
    const give = (key: string, name: string): void => {
      held.set(key, name);
      taken.add(name);
    };
    for (const { key } of claims) if (this.#held.has(key)) give(key, this.#held.get(key)!);
    // "a_b" keeps its name even if "a.b" comes first.
    const fresh = claims
      .filter(({ key }) => !held.has(key))
      .map((claim) => ({ ...claim, plain: portable(claim.wanted) }));
    fresh.sort((a, b) => Number(a.plain !== a.wanted) - Number(b.plain !== b.wanted));
    for (const { key, plain } of fresh) {
      let name = this.suffixed.has(key) ? withSuffix(plain, key) : plain;
      for (let seed = key; taken.has(name); seed += '+') name = withSuffix(plain, seed);
      if (name !== plain) this.suffixed.add(key);
      give(key, name);
    }
    for (const key of this.suffixed)
      {if (this.suffixed.size > MAX_TOOLS && !held.has(key)) this.suffixed.delete(key);}
    return (this.#held = held);
  }
}
