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

export default {
  files: 'test/browser/**/*.test.js',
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
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 30_000, ...(process.env.GREP && { grep: process.env.GREP }) } },
};
