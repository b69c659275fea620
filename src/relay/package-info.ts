import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('../../../package.json'); // From dist/lib/relay.

export const { version } = require(manifest) as { version: string };
export const distFolder = path.join(path.dirname(manifest), 'dist');
export const extensionFolder = path.join(distFolder, 'extension');
