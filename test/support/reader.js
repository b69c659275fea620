// The reader on its own, for what no tool element shows directly:
// fetched documents and the options of other callers.
import { openSite } from './site.js';

const app = `${['reader/markdown', 'reader/main-content', 'core/secrets/secret-fields', 'reader/tables', 'reader/cut', 'reader/visibility', 'reader/next-page'].map((name, index) => `import * as m${index} from './src/${name}.ts';`).join('')}
  window.reader = { ...m0, ...m1, ...m2, ...m3, ...m4, ...m5, ...m6 };`;

export async function openReader(html) {
  const site = await openSite(html, { script: '', app });
  const { reader, DOMParser } = site.window;
  const parse = (source) => new DOMParser().parseFromString(`<!doctype html>${source}`, 'text/html');
  return {
    ...reader,
    site,
    parse,
    live: (options) => reader.readMarkdown(site.$('main'), options),
    fetched: (options, source = `<main>${html}</main>`) =>
      reader.readMarkdown(parse(source).body, { baseUrl: site.window.location.href, ...options }),
  };
}
