import { readFile } from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { listen } from '../support/relay.js';

export const searchTool = `<form action="/search"><input name="q"></form>
  <webmcp-form-tool name="search_site" description="Search" for="form" autosubmit stay></webmcp-form-tool>`;

/**
 * Serves a folder, and a search at /search, whose page starts with `head`.
 * `page` replaces its index.html. `requests` lists the paths asked for.
 */
export async function serveFolder(scope, folder, { page, headers, head = '' } = {}) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    requests.push(pathname);
    const own =
      pathname === '/search'
        ? `${head}<main>Hits for ${encodeURIComponent(searchParams.get('q'))}</main>`
        : pathname === '/' && page;
    const body =
      own ||
      (await readFile(path.join(folder, pathname === '/' ? 'index.html' : pathname)).catch(() => undefined));
    response
      .writeHead(body ? 200 : 404, {
        'content-type': pathname.endsWith('.js') ? 'text/javascript' : 'text/html; charset=utf-8',
        ...headers,
      })
      .end(body);
  });
  return { url: `http://127.0.0.1:${await listen(scope, server)}`, requests };
}
