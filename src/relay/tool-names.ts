import { createHash } from 'node:crypto';
import { MAX_TOOLS } from '../core/limits.js';
import type { Tab } from './tab.js';

/** Providers take 64 characters, of which a client uses some for a prefix such as "mcp__webmcp__". */
const MAX_LENGTH = 51;
const RESERVED = ['webmcp_list_tools', 'webmcp_call_tool', 'browser_tabs', 'browser_read', 'browser_execute'];

/** A name that clients see, and the one tool of one tab that it stands for, on this page and the next. */
export interface Claim {
  name: string;
  tab: Tab;
  /** What the page calls the tool. */
  wanted: string;
  /**
   * Set from the time that the name passes on from a closed tab until a client has listed the tools again.
   */
  isUnannounced?: boolean;
}

function withSuffix(name: string, seed: string): string {
  const suffix = createHash('sha256').update(seed).digest('hex').slice(0, 6);
  return `${name.slice(0, MAX_LENGTH - suffix.length - 1)}_${suffix}`;
}

/** The name in a form that every provider accepts. */
export function portable(wanted: string): string {
  const name = wanted.replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  return name.length > MAX_LENGTH ? withSuffix(name, wanted) : name;
}

const keyOf = (tab: Tab, wanted: string): string => `${tab.key} ${wanted}`;

/**
 * Gives each tool a name. The first tab to want a name gets it, and keeps it when the tool goes,
 * so that a call which was meant for one page cannot reach another.
 */
export class ToolNames {
  readonly #byName = new Map<string, Claim>();
  readonly #byKey = new Map<string, Claim>();

  readonly #isOneSite: boolean;

  constructor(known: Claim[] = [], isOneSite = false) {
    this.#isOneSite = isOneSite;
    for (const claim of known) this.#add(claim);
  }

  get claims(): Claim[] {
    return [...this.#byName.values()];
  }

  get(name: string): Claim | undefined {
    return this.#byName.get(name);
  }

  /**
   * The tab's claim for this tool, made now if it has none.
   * `hasRival` says whether another tab offers the tool too.
   */
  claim(tab: Tab, wanted: string, hasRival: boolean): Claim {
    const key = keyOf(tab, wanted);
    const known = this.#byKey.get(key);
    if (known) return Object.assign(known, { tab });
    let name = portable(wanted);
    const holder = this.#byName.get(name);
    if (holder && !holder.tab.page) {
      // Within one site, the names go with the browser's tab from origin to origin.
      const hasMoved = this.#isOneSite && holder.tab.id === tab.id;
      // Someone who closes a tab and opens the site again gets the plain name back.
      const isReopened = !holder.tab.following && !hasRival && holder.tab.identity.site === tab.identity.site;
      if (hasMoved || isReopened) {
        this.#remove(holder);
        return this.#add({ name, tab, wanted, isUnannounced: !hasMoved });
      }
    }
    for (let seed = key; this.#byName.has(name) || RESERVED.includes(name); seed += '+') {
      name = withSuffix(portable(wanted), seed);
    }
    return this.#add({ name, tab, wanted });
  }

  /** Forgets the oldest claims that are not in use, once there are very many. */
  trim(inUse: Map<string, unknown>): void {
    for (const claim of this.#byName.values()) {
      if (this.#byName.size <= inUse.size + MAX_TOOLS) return;
      if (!inUse.has(claim.name)) this.#remove(claim);
    }
  }

  #add(claim: Claim): Claim {
    this.#byName.set(claim.name, claim);
    this.#byKey.set(keyOf(claim.tab, claim.wanted), claim);
    return claim;
  }

  #remove({ name, tab, wanted }: Claim): void {
    this.#byName.delete(name);
    this.#byKey.delete(keyOf(tab, wanted));
  }
}
