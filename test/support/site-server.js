// The server half of `openSite`. Requests are real; the open test decides each answer.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { bundleForBrowser } from './bundle.js';

const runnerPaths = /^\/($|test\/|node_modules\/|__w|wds)/;

export async function siteServer() {
  const waiting = new Map();
  let test;
  let lastId = 0;

  async function reply(response, { status = 200, headers, body = '', base64, bundle, drop }) {
    // Browsers themselves resend a request whose reused connection closes before the first byte of an answer.
    if (drop) return response.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n');
    const type = bundle ? 'text/javascript' : 'text/html; charset=utf-8';
    response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store', ...headers });
    response.end(
      bundle ? await bundleForBrowser(bundle) : Buffer.from(base64 ?? body, base64 ? 'base64' : 'utf8'),
    );
  }

  async function handle(request, response) {
    const { pathname } = new URL(request.url, 'http://site');
    const body = Buffer.concat(await request.toArray());
    if (pathname === '/__site/requests') {
      test = response.writeHead(200, { 'content-type': 'text/event-stream' });
      test.write(`event: ready\ndata: http://127.0.0.1:${other.address().port}\n\n`);
    } else if (pathname === '/__site/answer') {
      const { id, answer } = JSON.parse(body);
      response.end();
      await reply(waiting.get(id), answer);
      waiting.delete(id);
    } else if (pathname.startsWith('/dist/')) {
      const headers = { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' };
      await readFile(`.${pathname}`, 'utf8').then(
        (file) => reply(response, { headers, body: file }),
        () => reply(response, { status: 404 }),
      );
    } else if (test && !test.destroyed && pathname !== '/favicon.ico') {
      waiting.set(++lastId, response);
      const { method, url, headers } = request;
      test.write(
        `data: ${JSON.stringify({ id: lastId, method, url, headers, body: body.toString('latin1') })}\n\n`,
      );
    } else await reply(response, { status: 404 });
  }

  const other = http.createServer(handle).listen(0, '127.0.0.1').unref();
  await once(other, 'listening');

  return (context, next) => {
    if (runnerPaths.test(context.path)) return next();
    context.respond = false;
    context.status = 200; // Or the runner reports the request as a missing file.
    return handle(context.req, context.res);
  };
}
