import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { diaryRoutes } from './diary-routes.js';
import { gardenRoutes } from './garden-routes.js';
import { page, pageFromFile } from './layout.js';
import { orderRoutes } from './order-routes.js';
import { shopRoutes } from './shop-routes.js';

const MAX_BODY_BYTES = 100_000;
const TYPES = { css: 'text/css', js: 'text/javascript', svg: 'image/svg+xml' };

/** The demo runs under the strictest policy that the library supports. */
const POLICY =
  "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://127.0.0.1:*; require-trusted-types-for 'script'";

const problem = (status, title) =>
  page(title, `<h1>${title}</h1><p><a href="/">Back to the demo</a></p>`, status);

async function file(path) {
  const body = await readFile(new URL(path, import.meta.url));
  return { headers: { 'content-type': `${TYPES[path.split('.').pop()]}; charset=utf-8` }, body };
}

/**
 * Routes are keyed by "METHOD /path", where a segment such as ":id" matches anything.
 * Each gets `{params, query, headers, body}` and answers `{status, headers, body}`.
 */
const makeRoutes = () => ({
  'GET /': () => pageFromFile('index.html'),
  'GET /elements': () => pageFromFile('elements.html'),
  'GET /widgets.js': () => file('widgets.js'),
  'GET /style.css': () => file('style.css'),
  'GET /icon.svg': () => file('icon.svg'),
  'GET /dist/:name': ({ params }) =>
    /^[\w.-]+\.js$/.test(params.name) ? file(`../dist/${params.name}`) : problem(404, 'Not found'),
  ...gardenRoutes(),
  ...orderRoutes(),
  ...diaryRoutes(),
  ...shopRoutes(),
});

async function answer(routes, request) {
  const { method, headers } = request;
  const { pathname, searchParams } = new URL(request.url, 'http://demo');
  if (headers['transfer-encoding']) return problem(411, 'The request must state its length');
  if (Number(headers['content-length']) > MAX_BODY_BYTES) return problem(413, 'The request is too large');
  for (const [key, route] of Object.entries(routes)) {
    const pattern = key.replaceAll('.', '\\.').replace(/:(\w+)/g, '(?<$1>[^/]+)');
    const match = new RegExp(`^${pattern}$`).exec(`${method === 'HEAD' ? 'GET' : method} ${pathname}`);
    if (!match) continue;
    const params = Object.fromEntries(
      Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]),
    );
    return route({
      params,
      query: searchParams,
      headers,
      body: Buffer.concat(await request.toArray()).toString(),
    });
  }
  return problem(404, 'Not found');
}

function answerForError(error) {
  if (error.code === 'ENOENT') return problem(404, 'Not found');
  if (error instanceof URIError || error instanceof SyntaxError) {
    return problem(400, 'The request is malformed');
  }
  console.error(error);
  return problem(500, 'The demo failed');
}

/**
 * Serves the demo on loopback. Port 0 picks a free one. What visitors send is kept in memory until `close`.
 */
export async function startDemo({ port = 0 } = {}) {
  const routes = makeRoutes();
  const server = http.createServer(async (request, response) => {
    const { status = 200, headers, body } = await answer(routes, request).catch(answerForError);
    response
      .writeHead(status, { 'content-security-policy': POLICY, 'cache-control': 'no-cache', ...headers })
      .end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
