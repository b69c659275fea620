import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** Gzipped kB of the library files that a `startSite` site has served since `site.requests` was emptied. */
export function downloadedKb({ requests }) {
  const files = new Set(
    requests.flatMap((line) => /^GET (\/(dist|node_modules)\/[^?]+)/.exec(line)?.[1] ?? []),
  );
  return (
    [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`.${file}`), { level: 9 }).length, 0) / 1000
  );
}
