export interface ScriptLimits {
  /** The only origin in which the script may run. */
  site: string;
  /** Characters of the result as JSON. */
  maxLength: number;
  /**
   * A page that was busy until after this time does not start the script:
   * the agent has been told that it timed out.
   */
  notAfter: number;
}

export interface ScriptReport {
  result?: unknown;
  error?: string;
}

/**
 * Runs in the page, as source text, so it can use nothing from outside itself. It resolves with a
 * `ScriptReport` as JSON, because Chrome drops thrown errors and turns nodes, maps and dates into `{}`; or
 * with null if the page is left first.
 */
export async function runScript(
  script: () => Promise<unknown>,
  { site, maxLength, notAfter }: ScriptLimits,
): Promise<string | null> {
  // Written out, so that not even a global of the other site is called.
  if (location.origin !== site) return '{"error":"The tab went to another site first. Nothing ran."}';
  const MAX_HTML = 2000;
  const ancestors: unknown[] = [];
  let length = 0;

  function plain(value: unknown): unknown {
    length += typeof value === 'string' ? value.length : 1;
    if (length > maxLength) throw new Error(`it is over the limit of ${maxLength / 1e6} MB`);
    if (typeof value === 'function') return `[function ${value.name || 'without a name'}, not called]`;
    if (
      typeof value === 'bigint' ||
      typeof value === 'symbol' ||
      (typeof value === 'number' && !isFinite(value))
    ) {
      return String(value);
    }
    if (typeof value !== 'object' || value === null) return value;
    if ((value as Window).window === value) return '[Window]';
    if (value instanceof Element) {
      return plain(
        value.outerHTML.length > MAX_HTML ? `${value.outerHTML.slice(0, MAX_HTML)}…` : value.outerHTML,
      );
    }
    if (value instanceof Node) return plain(value.nodeValue ?? value.nodeName);
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (ancestors.includes(value)) return '[circular]';
    ancestors.push(value);
    const copy = membersOf(value);
    ancestors.pop();
    return copy;
  }

  function membersOf(value: object): unknown {
    // Prototype.js gives every array a `toJSON` that would turn it into text.
    if (!Array.isArray(value) && 'toJSON' in value && typeof value.toJSON === 'function') {
      return plain(value.toJSON());
    }
    const isMap = value instanceof Map && [...value.keys()].every((key) => typeof key === 'string');
    if (!isMap && Symbol.iterator in value) {
      const members: unknown[] = Object.setPrototypeOf([], null);
      for (const member of value as Iterable<unknown>) members[members.length] = plain(member);
      return members;
    }
    const entries: [string, unknown][] = isMap ? [...value] : [];
    // The platform's objects keep their members on the prototype.
    if (!isMap) for (const key in value) entries.push([key, (value as Record<string, unknown>)[key]]);
    const isInheritedMethod = ([key, member]: [string, unknown]): boolean =>
      !isMap && typeof member === 'function' && !Object.hasOwn(value, key);
    return Object.fromEntries(
      entries.filter((entry) => !isInheritedMethod(entry)).map(([key, member]) => [key, plain(member)]),
    );
  }

  async function report(): Promise<ScriptReport> {
    let ran = false;
    try {
      const value = await script();
      ran = true;
      return { result: plain(value) };
    } catch (error) {
      if (ran) {
        return { error: `The script ran, but its result cannot be returned: ${(error as Error).message}.` };
      }
      return {
        error: `The script threw ${error instanceof Error ? String(error) : JSON.stringify(plain(error))}`,
      };
    }
  }

  if (Date.now() > notAfter) return null;
  // In the back/forward cache a script would wait for ever.
  const done = new AbortController();
  const left = new Promise<null>((resolve) =>
    window.addEventListener('pagehide', () => resolve(null), { signal: done.signal }),
  );
  return Promise.race([report().then((outcome) => JSON.stringify(outcome)), left]).finally(() =>
    done.abort(),
  );
}
