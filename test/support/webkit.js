// A launcher for WebKitGTK, which speaks only WebDriver. It needs a display: run under `xvfb-run -a`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, until } from './relay.js';

const KEYS = {
  Enter: '\uE007',
  Tab: '\uE004',
  Escape: '\uE00C',
  Backspace: '\uE003',
  Space: ' ',
  Home: '\uE011',
  End: '\uE010',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
};

export function webkitLauncher() {
  let driver, base, active;

  async function command(path, body, method = 'POST') {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error} ${value.message}`);
    return value;
  }

  return {
    name: 'WebKitGTK',
    type: 'webdriver',
    async initialize() {
      const port = await freePort();
      base = `http://127.0.0.1:${port}`;
      driver = spawn('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], { stdio: 'ignore' });
      await once(driver, 'spawn');
      await until(() => command('/status', undefined, 'GET').catch(() => false));
      base += `/session/${(await command('/session', { capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } } })).sessionId}`;
    },
    async startSession(id, url) {
      active = id;
      await command('/url', { url });
    },
    isActive: (id) => active === id,
    getBrowserUrl: () => command('/url', undefined, 'GET'),
    async stopSession() {
      active = undefined;
      return { errors: [] };
    },
    async stop() {
      await command('', undefined, 'DELETE').finally(() => driver.kill());
    },
    input(_, { click, type, press }) {
      const keys = [...(type ?? [KEYS[press] ?? press])].flatMap((value) => [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]);
      const source = click
        ? {
            id: 'mouse',
            type: 'pointer',
            actions: [
              { type: 'pointerMove', x: click[0], y: click[1] },
              { type: 'pointerDown', button: 0 },
              { type: 'pointerUp', button: 0 },
            ],
          }
        : { id: 'keyboard', type: 'key', actions: keys };
      return command('/actions', { actions: [source] });
    },
  };
}
