// A site under test:
// a same-origin frame that loads the built script, and a real server whose answers the test gives.
import { executeServerCommand } from '@web/test-runner-commands';
import '@w3c/webmcp-polyfill/auto'; // Without it here, the frame's polyfill waits for this page to answer.

export const library = '<script src="/dist/webmcp-elements.js"></script>';
export const isNative = /\[native code\]/.test(document.modelContext.registerTool.toString());

export const layout = (main, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Site</title>${head}</head>` +
  `<body><nav><a href="/home">Site navigation</a></nav><main>${main}</main><footer>Site footer</footer></body></html>`;

export const json = (value, status = 200) => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});
export const redirect = (location) => ({ status: 303, headers: { location } });
export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Resolves with the first truthy value of `read`, for states that announce themselves with no event. */
export async function until(read) {
  for (const deadline = Date.now() + 15_000; Date.now() < deadline;) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  throw new Error(`Never came true: ${read}`);
}

const recordProblems = `window.problems = [];
  for (const level of ['log', 'info', 'warn', 'error']) console[level] = (text) => problems.push(String(text));
  addEventListener('error', (event) => problems.push(event.message));
  addEventListener('unhandledrejection', (event) => problems.push(String(event.reason)));
  addEventListener('securitypolicyviolation', (event) => problems.push('CSP ' + event.violatedDirective + ' ' + event.sample));`;

/** As a site's shared template would, puts the script on every page that `layout` made. */
function withScript(answer, script) {
  const body = typeof answer === 'string' ? answer : answer?.body;
  if (!body?.includes?.('<title>Site</title></head>')) return answer;
  return { ...(typeof answer === 'object' && answer), body: body.replace('</head>', `${script}</head>`) };
}

let openSites = [];
export function closeSites() {
  for (const site of openSites) site.close();
  openSites = [];
}
afterEach(closeSites);

class Site {
  /**
   * Every request that reached a route other than the page's own and its scripts:
   * {method, url, path, query, headers, body}.
   */
  requests = [];
  frame = Object.assign(document.createElement('iframe'), {
    style: 'position:fixed;inset:0;width:100%;height:100%;border:0;background:#fff',
  });
  #events = new EventSource('/__site/requests');

  get window() {
    return this.frame.contentWindow;
  }
  get document() {
    return this.frame.contentDocument;
  }
  /** Console output, uncaught errors and CSP violations of the current page. */
  get problems() {
    return [...this.window.problems];
  }
  get posts() {
    return this.requests.filter(({ method }) => method !== 'GET');
  }

  async open(routes, own, script) {
    this.#events.onmessage = async ({ data }) => {
      const { id, ...request } = JSON.parse(data);
      const { pathname, searchParams } = new URL(request.url, location);
      Object.assign(request, { path: pathname, query: Object.fromEntries(searchParams) });
      const given = routes[`${request.method} ${pathname}`] ?? routes[pathname];
      const isOwn = !given && request.method === 'GET' && pathname in own;
      if (!isOwn) this.requests.push(request);
      const route = isOwn ? own[pathname] : (given ?? { status: 404, body: 'No such route' });
      const found = await (typeof route === 'function' ? route(request) : route);
      const isPage = request.headers['sec-fetch-mode'] === 'navigate' && !isOwn;
      const answer = isPage ? withScript(found, script) : found;
      await fetch('/__site/answer', {
        method: 'POST',
        body: JSON.stringify({ id, answer: typeof answer === 'string' ? { body: answer } : answer }),
      });
    };
    /** The same routes on another origin. */
    this.otherOrigin = (await nextEvent(this.#events, 'ready')).data;
    this.frame.src = '/page';
    document.body.append(this.frame);
    await nextEvent(this.frame, 'load');
  }

  close() {
    this.frame.remove();
    this.#events.close();
  }

  $(selector) {
    return this.document.querySelector(selector);
  }

  async tools() {
    const tools = await this.document.modelContext.getTools();
    return tools.filter((tool) => (tool.window ?? tool.source) === this.window);
  }

  tool(name) {
    return until(async () => (await this.tools()).find((tool) => tool.name === name));
  }

  async schema(name) {
    return structuredClone((await this.tool(name)).inputSchema);
  }

  /** Calls a tool as the browser's agent does, and follows `next` to the page that the tab lands on. */
  async call(name, input, options) {
    return this.follow(await this.callOnce(name, input, options));
  }

  async follow(first) {
    let answer = first;
    await until(async () => {
      if (!answer?.next) return true;
      // What is asked of a page as it goes is never answered.
      const gone = nextEvent(this.frame, 'load').then(() => undefined);
      answer = (await Promise.race([this.#callIfListed(answer.next), gone])) ?? answer;
    });
    return answer;
  }

  async #callIfListed(name) {
    const { modelContext } = this.document ?? {};
    try {
      const tool = (await modelContext.getTools()).find(
        (tool) => tool.name === name && (tool.window ?? tool.source) === this.window,
      );
      return tool && JSON.parse(await modelContext.executeTool(tool, {}));
    } catch {
      return undefined; // The tab is between two pages.
    }
  }

  /** The first answer alone, parsed. */
  async callOnce(name, input = {}, options = {}) {
    const text = await this.document.modelContext.executeTool(await this.tool(name), input, options);
    try {
      return JSON.parse(text);
    } catch {
      return text; // Chromium passes a string through unquoted.
    }
  }

  /** A stock MCP client over the tab transport. Needs the `mcp` option. */
  mcp() {
    return this.window.stockMcp.connect();
  }

  /** A real click, which the page sees as trusted. */
  async click(target) {
    const element = typeof target === 'string' ? this.$(target) : target;
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { x, y, width, height } = element.getBoundingClientRect();
    await executeServerCommand('input', { click: [Math.round(x + width / 2), Math.round(y + height / 2)] });
  }

  /** Real keys, into whatever has the focus. */
  type(text) {
    return executeServerCommand('input', { type: text });
  }
  press(key) {
    return executeServerCommand('input', { press: key });
  }
}

/**
 * Opens `main` in a page with navigation and a footer. One site is open at a time.
 * - `routes`: by "/path" or "METHOD /path", an answer or an async function of the request that gives one.
 *   An answer is HTML, or {status, headers, body | base64 | bundle (source to bundle),
 *   drop (cut the connection)}.
 * - `script`: the library's tag, which also goes on each answer that is a `layout` with no head.
 * - `head`: more markup after it. `app`: source to bundle and run once the page is parsed.
 * - `headers`: for the page itself. `mcp`: adds the stock client.
 * - `page`: the whole answer, in place of the layout.
 */
export async function openSite(
  main,
  { routes = {}, script = library, head = '', app, headers, mcp, page } = {},
) {
  closeSites();
  // The frame of the test before had the same place, and may have been removed with a call on its way.
  sessionStorage.removeItem('webmcp-elements:call');
  const tags = [
    '<script src="/problems.js"></script>',
    script,
    head,
    mcp ? '<script src="/mcp-client.js"></script>' : '',
    app ? '<script defer src="/app.js"></script>' : '',
  ];
  const site = new Site();
  openSites.push(site);
  await site.open(
    routes,
    {
      '/page': page ?? { headers, body: layout(main, tags.join('')) },
      '/problems.js': { headers: { 'content-type': 'text/javascript' }, body: recordProblems },
      '/mcp-client.js': { bundle: "import './test/support/mcp-client.js';" },
      '/app.js': { bundle: app },
    },
    script,
  );
  return site;
}
