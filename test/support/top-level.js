// Real top-level pages in Chromium, with or without the extension.
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { chromiumArgs, findChromium } from '../../scripts/chromium.js';
import { listen, tempFolder, TOKEN } from './relay.js';

/** `*.test` is a site that is not on localhost. No other name resolves. */
export const localArgs = [
  ...chromiumArgs,
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
export const extensionArgs = ['load-extension', 'disable-extensions-except'].map(
  (flag) => `--${flag}=${path.resolve('dist/extension')}`,
);
export const STRICT_CSP = {
  'content-security-policy': "script-src 'self'; require-trusted-types-for 'script'",
};

export const libraryTag = (port) =>
  `<script src="/dist/webmcp-elements.js"${port === undefined ? '' : ` data-webmcp-relay="${port}"`}></script>`;

/**
 * A server for /dist/, /node_modules/ and whatever a test adds. `page` gives the URL of a new page; its
 * `script` is a file, so that it runs under a strict policy, and may use `tool(name, execute, more)`.
 */
export async function startSite(scope, host = '127.0.0.1') {
  const routes = new Map();
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url, 'http://site');
    requests.push(`${request.method} ${request.url}`);
    const isFile = /^\/(dist|node_modules)\//.test(url.pathname);
    const { status, headers, body } = isFile
      ? { body: await readFile(`.${url.pathname}`).catch(() => undefined) }
      : ((await routes.get(url.pathname)?.(url, request)) ?? {});
    const type = url.pathname.endsWith('.js') ? 'text/javascript' : 'text/html';
    response
      .writeHead(status ?? (body === undefined ? 404 : 200), {
        'content-type': `${type}; charset=utf-8`,
        ...headers,
      })
      .end(body);
  });
  const origin = `http://${host}:${await listen(scope, server)}`;
  const helper = `const tool = (name, execute, more) =>
    (document.modelContext ?? navigator.modelContext).registerTool({ name, description: 'Does ' + name, execute, ...more });`;

  function page(main, { head = '', script = '', headers, at = `/page-${routes.size}` } = {}) {
    const html = (url) =>
      `<!doctype html><html lang="en"><title>Page ${at}</title>${head}<main>${main?.call?.(null, url) ?? main}</main><script src="${at}.js"></script>`;
    routes.set(at, (url) => ({ headers, body: html(url) }));
    routes.set(`${at}.js`, () => ({ body: `${helper}\n${script}` }));
    return origin + at;
  }
  return { origin, requests, routes, page };
}

/** `open` gives a new tab, whose `problems` are its console's warnings and errors and its uncaught errors. */
export async function startBrowser(scope, args = [], profile = tempFolder()) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    args: [...localArgs, ...args],
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
    viewport: { width: 900, height: 700 },
  });
  scope.after(() => context.close());
  async function open(tabScope, url) {
    const tab = Object.assign(await context.newPage(), { problems: [] });
    tab.on(
      'console',
      (message) =>
        /warning|error/.test(message.type()) &&
        !message.location().url.endsWith('favicon.ico') &&
        tab.problems.push(message.text()),
    );
    tab.on('pageerror', (error) => tab.problems.push(error.message));
    tabScope.after(() => tab.close());
    await tab.goto(url);
    return tab;
  }
  return { context, open, profile };
}

/** Chromium with the extension, and the means of setting that up as a person does. */
export async function startExtension(scope, args = []) {
  const browser = await startBrowser(scope, [...extensionArgs, ...args]);
  const worker = browser.context.serviceWorkers()[0] ?? (await browser.context.waitForEvent('serviceworker'));
  const id = new URL(worker.url()).host;
  const options = await browser.context.newPage();
  await options.goto(`chrome-extension://${id}/options.html`);
  return Object.assign(browser, {
    id,
    options,
    status: () => options.getByRole('status').textContent(),
    allowAll: (allowed) => options.getByRole('switch', { name: 'Allow all sites' }).setChecked(allowed),
    giveSiteTools: (given) => options.getByRole('switch', { name: 'Give tools to sites' }).setChecked(given),
    async connect(port, token = TOKEN) {
      await options.bringToFront();
      await options.getByLabel('Port').fill(String(port));
      await options.getByLabel('Token').fill(token);
      await options.getByRole('button', { name: 'Connect' }).click();
    },
    async allowUserScripts(userScriptsAccess) {
      const settings = await browser.context.newPage();
      await settings.goto('chrome://extensions');
      await settings.evaluate((change) => chrome.developerPrivate.updateExtensionConfiguration(change), {
        extensionId: id,
        userScriptsAccess,
      });
      await settings.close();
    },
    /** The popup as it is over `tab`. */
    async popupOver(tabScope, tab) {
      const popup = await browser.open(tabScope, 'about:blank');
      await tab.bringToFront();
      await popup.goto(`chrome-extension://${id}/popup.html`);
      return popup;
    },
  });
}
