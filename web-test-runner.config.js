import { readdirSync } from 'node:fs';
import { freePort } from './test/support/relay.js';
import { browsers } from './test/support/browsers.js';
import { siteServer } from './test/support/site-server.js';

const realInput = {
  name: 'real-input',
  async executeCommand({ command, payload, session }) {
    if (command !== 'input') return undefined;
    await session.browser.input(session.id, payload);
    return true;
  },
};

/** `SHARE=1/2` runs the first of every two suites, for runs side by side. */
const [share, shares] = (process.env.SHARE ?? '1/1').split('/').map(Number);
const suites = readdirSync('test/browser', { recursive: true })
  .filter((file) => file.endsWith('.test.js'))
  .sort();

export default {
  files: suites.filter((_, index) => index % shares === share - 1).map((file) => `test/browser/${file}`),
  // Runs that start together would all pick the first free port.
  port: await freePort(),
  browsers: (process.env.BROWSERS ?? 'chromium,native').split(',').map((name) => browsers[name]()),
  // In lower case, the runner would listen on every interface.
  hostname: 'LOCALHOST',
  // One page at a time owns the focus and the site's routes.
  concurrency: 1,
  concurrentBrowsers: 1,
  nodeResolve: true,
  preserveSymlinks: true,
  middleware: [await siteServer()],
  plugins: [realInput],
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 900_000,
  testFramework: { config: { timeout: 90_000, ...(process.env.GREP && { grep: process.env.GREP }) } },
};
