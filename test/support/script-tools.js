// What the suites of the script API share.
import { openSite } from './site.js';

export const tool = (name, members = {}) => ({
  name,
  description: `The ${name} tool`,
  execute: () => `${name} ran`,
  ...members,
});
export const says = (text) => ({ content: [{ type: 'text', text }] });
export const textOf = (result) => result.content.map((block) => block.text).join('\n');
export const namesOf = (tools) => [...tools].map(({ name }) => name).sort();
export const scriptTag = (attributes) => `<script src="/dist/webmcp-elements.js" ${attributes}></script>`;
export const rejection = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Resolved with ${value}`)),
    (error) => error,
  );

/** The names of the lazy chunks that a page has downloaded. */
export const chunksOf = ({ window }) =>
  window.performance
    .getEntriesByType('resource')
    .flatMap(({ name }) => /webmcp-elements\.([\w-]+)\.js/.exec(name)?.[1] ?? []);

/** Options for a site that serves the library from /cdn/, where the first request for this chunk fails. */
export function failingOnce(chunk) {
  const file = async (name) => ({
    headers: { 'content-type': 'text/javascript' },
    body: await (await fetch(`/dist/${name}`)).text(),
  });
  let attempts = 0;
  const routes = {
    '/cdn/webmcp-elements.js': () => file('webmcp-elements.js'),
    '/cdn/webmcp-elements.call.js': () => file('webmcp-elements.call.js'),
    [`/cdn/webmcp-elements.${chunk}.js`]: () =>
      attempts++ ? file(`webmcp-elements.${chunk}.js`) : { status: 503 },
  };
  return { script: '<script src="/cdn/webmcp-elements.js"></script>', routes };
}

/** An empty site with the stock client at hand, and its two script APIs. */
export async function openApi(options, main = '') {
  const site = await openSite(main, { mcp: true, ...options });
  const { modelContext: api, modelContextTesting: testing } = site.window.navigator;
  return { site, api, testing };
}

/** The same with these tools provided and a client connected. */
export async function openWithTools(tools, options) {
  const opened = await openApi(options);
  opened.api.provideContext({ tools });
  const client = await opened.site.mcp();
  return {
    ...opened,
    client,
    call: (name, input, requestOptions) =>
      client.callTool({ name, arguments: input }, undefined, requestOptions),
  };
}

/**
 * A tool that runs until `finish` is called. `started` resolves with the second argument of its `execute`.
 */
export function slowTool(name, members) {
  const [started, finished] = [Promise.withResolvers(), Promise.withResolvers()];
  const execute = (_, options) => {
    started.resolve(options);
    return finished.promise;
  };
  return {
    definition: tool(name, { ...members, execute }),
    started: started.promise,
    finish: finished.resolve,
  };
}

/** Speaks the tab transport by hand, from inside the page. `heard` holds all that the server has said. */
export function rawClient({ window }, channel = 'mcp-default') {
  const heard = [];
  window.addEventListener(
    'message',
    ({ data }) =>
      data?.channel === channel && data.direction === 'server-to-client' && heard.push(data.payload),
  );
  return {
    heard,
    send: (payload) => window.stockMcp.post({ channel, type: 'mcp', direction: 'client-to-server', payload }),
  };
}
