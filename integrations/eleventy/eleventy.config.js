import path from 'node:path';
import { fileURLToPath } from 'node:url';

const dist = path.dirname(fileURLToPath(import.meta.resolve('webmcp-elements/dist/webmcp-elements.js')));

export default function (config) {
  config.addPassthroughCopy({ [`${path.relative('.', dist)}/webmcp-elements*.js`]: 'webmcp' });
}
