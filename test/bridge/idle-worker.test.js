import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { restartPlain } from '../support/plain-browser.js';
import { freePort, stdioAgent, until } from '../support/relay.js';
import { startExtension } from '../support/top-level.js';

// Chrome never stops a worker that a debugger is attached to, so these run a plain browser, and have to let
// time pass.
describe('the worker, past the 30 idle seconds that Chrome gives it', { concurrency: true }, () => {
  const IDLE_MS = 36_000;

  async function restartWithSettings(t, port) {
    const browser = await startExtension(t);
    await browser.connect(port);
    await until(async () => /No relay|Connected/.test(await browser.status()));
    await restartPlain(t, browser);
  }

  it('keeps its connection', async (t) => {
    const port = await freePort();
    await restartWithSettings(t, port);
    const agent = await stdioAgent(t, { port });
    await until(() => agent.changes === 1);
    await delay(IDLE_MS);
    assert.deepEqual([(await agent.outcome('browser_tabs')).tabs.length, agent.changes], [1, 1]);
  });

  it('wakes up to join a relay that starts late', async (t) => {
    const port = await freePort();
    await restartWithSettings(t, port);
    await delay(IDLE_MS);
    const agent = await stdioAgent(t, { port });
    await until(() => agent.changes, 45);
    assert.equal((await agent.outcome('browser_tabs')).tabs.length, 1);
  });
});
