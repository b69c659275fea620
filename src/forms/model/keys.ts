import { digestOf } from '../../core/digest.js';

const PORTABLE = /^[A-Za-z_]\w{0,63}$/;

/** A key depends on its own name alone, so it survives other fields coming and going. */
const withDigest = (base: string, name: string): string =>
  `${base.slice(0, 56) || 'field'}_${digestOf(name).toString(36)}`;

function baseOf(name: string): string {
  if (PORTABLE.test(name)) return name;
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '');
  const base = unaccented.replace(/\W+/g, '_').replace(/^_|_$/g, '').replace(/^\d/, '_$&');
  return PORTABLE.test(base) && !/[^\0-\x7f]/.test(unaccented) ? base : withDigest(base, name);
}

/** For each name, a distinct key that every model provider accepts. A name may come twice. */
export function keysFor(names: string[], reserved: string[]): string[] {
  const bases = names.map(baseOf);
  const uses = new Map<string, number>();
  for (const base of bases) uses.set(base, (uses.get(base) ?? 0) + 1);
  const taken = new Set(reserved);
  return names.map((name, index) => {
    const base = bases[index]!;
    let key = base === name || uses.get(base) === 1 ? base : withDigest(base, name);
    for (let round = 2; taken.has(key); round++) key = `${base.slice(0, 56)}_${round}`;
    taken.add(key);
    return key;
  });
}
