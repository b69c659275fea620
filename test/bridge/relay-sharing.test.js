import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { after, before, describe, it } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import {
  createScope,
  fakePage,
  freePort,
  httpAgent,
  listen,
  openSocket,
  plainTool,
  runCommand,
  runRelay,
  stdioAgent,
  textOf,
  TOKEN,
  until,
} from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

describe('several relays on one port', () => {
  const scope = createScope();
  let browser, site;
  before(async () => ([browser, site] = await Promise.all([startBrowser(scope), startSite(scope)])));
  after(scope.end);

  it('all see the pages, and go on with the same names and tab ids as each holder of the port quits', async (t) => {
    const port = await freePort();
    const agents = await Promise.all([1, 2, 3].map(() => stdioAgent(t, { port })));
    const url = site.page('', { head: libraryTag(port), script: `tool('who', () => location.hash);` });
    for (const number of [1, 2, 3]) await browser.open(t, `${url}#${number}`);
    await until(async () => (await agents[0].names()).length === 3 && agents.every(({ changes }) => changes));
    const view = async (agent) =>
      new Set(
        await Promise.all(
          (await agent.pageTools()).map(
            async ({ name, tabId }) => `${name} ${tabId} ${await agent.text(name)}`,
          ),
        ),
      );
    const expected = await view(agents[0]);
    while (agents.length > 1) {
      const [holder] = agents.splice(
        (await until(() => agents.findIndex(({ log }) => log().includes('Listening')) + 1)) - 1,
        1,
      );
      await holder.client.close();
      for (const agent of agents) assert.equal((await agent.names()).length, 3);
      for (const agent of agents) assert.deepEqual(await view(agent), expected);
    }
  });

  it('never repeat a call that was under way when the holder died', async (t) => {
    const holder = await stdioAgent(t);
    const follower = await stdioAgent(t, { port: holder.port, era: '2026' });
    const script = `let orders = 0; tool('orders', () => String(orders));
      tool('order', (_, { progress }) => new Promise(() => progress({ progress: ++orders })));`;
    await browser.open(t, site.page('', { head: libraryTag(holder.port), script }));
    await until(() => follower.changes);
    await follower.tool('order');
    const result = await follower.call(
      'order',
      {},
      { onprogress: () => process.kill(holder.pid, 'SIGKILL') },
    );
    assert.equal(result.isError, true);
    assert.match(textOf(result), /may have taken effect/);
    assert.equal(await follower.text('orders'), '1');
  });

  it('cancel the calls of a follower that goes', async (t) => {
    const { port } = await runRelay(t);
    const follower = await stdioAgent(t, { port });
    const page = await fakePage(t, port, [plainTool('slow')], { answer: () => undefined });
    await follower.tool('slow');
    const pending = assert.rejects(follower.call('slow'));
    await until(() => page.calls.length);
    await follower.client.close();
    await pending;
    await until(() => page.received.some(({ method }) => method === 'notifications/cancelled'));
  });

  it('honour the --http and --allow-origin of a follower for as long as it runs', async (t) => {
    const origin = 'https://shop.test';
    const { port } = await runRelay(t);
    const follower = await runRelay(t, ['--http', '--allow-origin', origin], { port });
    const page = await fakePage(t, port, [plainTool('shop')], { origin });
    await (await httpAgent(t, { port })).tool('shop');
    follower.child.stdin.end();
    await once(page, 'close');
    await assert.rejects(openSocket(t, port, { origin }), /403/);
    await assert.rejects(httpAgent(t, { port }), /--http/);
  });

  it('serve HTTP from the follower once it holds the port', async (t) => {
    const holder = await runRelay(t);
    const follower = await runRelay(t, ['--http'], holder);
    const agent = await httpAgent(t, { port: holder.port, era: '2026' });
    holder.child.stdin.end();
    await until(() => follower.log.includes('Listening'));
    await fakePage(t, holder.port, [plainTool('after')]);
    await agent.tool('after');
  });

  it('say that the holder is suspended, send it nothing meanwhile, and go on when it is resumed', async (t) => {
    const holder = await runRelay(t);
    const follower = await stdioAgent(t, holder);
    const page = await fakePage(t, holder.port, [plainTool('pay'), plainTool('slow')], {
      answer: ({ name }) => (name === 'pay' ? { content: [] } : undefined),
    });
    await follower.tool('pay');
    const underWay = follower.text('slow');
    await until(() => page.calls.length);
    holder.child.kill('SIGSTOP');
    const late = runCommand(t, ['relay', '--port', holder.port]);
    const stalled = `port ${holder.port} \\(process ${holder.child.pid}\\) is not responding.*Ctrl-Z`;
    try {
      const [refused] = await Promise.all([
        follower.text('pay'),
        assert.rejects(follower.tools(), new RegExp(stalled)),
      ]);
      assert.match(refused, new RegExp(`${stalled}.*Nothing was sent`));
      assert.match(await underWay, new RegExp(`${stalled}.*may have taken effect`));
      assert.equal(await late.ended, 1);
      assert.match(late.log, new RegExp(stalled));
    } finally {
      holder.child.kill('SIGCONT');
    }
    assert.equal((await follower.call('pay')).isError, undefined);
    assert.deepEqual(
      page.calls.map(({ name }) => name),
      ['slow', 'pay'],
    );
  });

  it('tell a page the names of their clients', async (t) => {
    const holder = await stdioAgent(t, { name: 'First' });
    const follower = await stdioAgent(t, { port: holder.port, era: '2026', name: 'Second' });
    const tab = await browser.open(t, site.page('', { head: libraryTag(holder.port) }));
    const shows = (names) =>
      tab.waitForFunction(
        (text) => String(window.WebMCP.getRegistry().status.transports.relay?.clients) === text,
        names,
      );
    await shows('First,Second');
    await follower.client.close();
    await shows('First');
  });

  it('do not share across tokens', async (t) => {
    const { port } = await runRelay(t, [], { token: 'another' });
    const second = runCommand(t, ['relay', '--port', port]);
    assert.equal(await second.ended, 1);
    assert.match(second.log, /another token.*WEBMCP_TOKEN/);
  });

  it('give a stranger on the port nothing, even one that passes the exchange on to a real relay', async (t) => {
    const real = await runRelay(t);
    const heard = [];
    const server = http.createServer();
    new WebSocketServer({ server }).on('connection', (socket, request) => {
      heard.push(JSON.stringify([request.url, request.headers]));
      const onward = new WebSocket(`ws://127.0.0.1:${real.port}/relay`).on('message', (data) =>
        socket.send(String(data)),
      );
      const opened = once(onward, 'open');
      t.after(() => onward.terminate());
      socket.on(
        'message',
        (data) => heard.push(String(data)) && opened.then(() => onward.send(String(data))),
      );
    });
    const relay = runCommand(t, ['relay', '--port', await listen(t, server)]);
    assert.equal(await relay.ended, 1);
    assert.deepEqual(
      heard.slice(1).map((text) => Object.keys(JSON.parse(text).params)),
      [['nonce']],
    );
    assert.ok(!heard.join().includes(TOKEN));
  });
});
