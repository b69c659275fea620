import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { build } from 'vite';
import { callOver } from '../support/agent.js';
import { emptyProjectWith, installTarball, run } from '../support/installed.js';
import { createScope, environment, freePort, tempFolder, until } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { searchTool, serveFolder } from './static-site.js';

const ENTRIES = [
  'webmcp-elements',
  'webmcp-elements/polyfill',
  'webmcp-elements/elements',
  'webmcp-elements/core',
];
const bin = (name) => path.resolve('node_modules/.bin', name);

describe('the package', () => {
  const scope = createScope();
  const projects = {};
  let browser, tarball, dist;
  after(() => scope.end());
  before(async () => {
    browser = await startBrowser(scope);
    ({ tarball, project: projects.tarball } = installTarball());
    dist = `${projects.tarball}/node_modules/webmcp-elements/dist`;
  });

  async function expectSearch(t, site) {
    const tab = await browser.open(t, site.url);
    assert.equal((await callOver(tab, 'search_site', { q: 'tea' })).text, 'Hits for tea');
    assert.deepEqual(tab.problems, []);
    return tab;
  }

  for (const source of ['tarball', 'git URL']) {
    it(`installs from a ${source}, and a desktop client searches a page through its relay`, async (t) => {
      const head = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim();
      const project = (projects[source] ??= emptyProjectWith(`git+file://${process.cwd()}#${head}`));
      const port = await freePort();
      const client = new Client({ name: 'test', version: '1.0.0' });
      await client.connect(
        new StdioClientTransport({
          command: `${project}/node_modules/.bin/webmcp-elements`,
          args: ['relay', '--port', String(port)],
          env: environment(),
          stderr: 'ignore',
        }),
      );
      t.after(() => client.close());
      const page = `<script src="/node_modules/webmcp-elements/dist/webmcp-elements.js" data-webmcp-relay="${port}"></script>${searchTool}`;
      await browser.open(t, (await serveFolder(t, project, { page })).url);
      await until(async () => (await client.listTools()).tools.some(({ name }) => name === 'search_site'));
      assert.equal(
        (await client.callTool({ name: 'search_site', arguments: { q: 'tea' } })).structuredContent.text,
        'Hits for tea',
      );
    });
  }

  it('serves and checks a site from the tarball, by the set-up that it prints', async (t) => {
    const { url } = await serveFolder(t, tempFolder(), {
      page: '<h1>Tea shop</h1><form action="/search" role="search"><input name="q"></form>',
    });
    const installed = `${projects.tarball}/node_modules/.bin/webmcp-elements`;
    const [{ command, args }] = Object.values(
      JSON.parse(run('/', installed, 'config', 'cursor', 'serve', url)).mcpServers,
    );
    assert.ok(args[0].startsWith(realpathSync(projects.tarball)));
    const client = new Client({ name: 'test', version: '1.0.0' });
    await client.connect(new StdioClientTransport({ command, args, env: environment(), cwd: '/' }));
    t.after(() => client.close());
    const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
    const { tools } = await call('read_page', {});
    assert.match((await call(tools[0].name, { q: 'tea' })).text, /Hits for tea/);
    const { stdout } = await promisify(execFile)(installed, ['check', url]);
    assert.match(stdout, /<webmcp-form-tool[^]*Checked 1 page: 0 mistakes/);
  });

  it('passes publint and attw', () => {
    run('.', bin('publint'), '--strict', tarball);
    run('.', bin('attw'), tarball, '--profile', 'esm-only');
  });

  it('imports harmlessly on a server', () => {
    const script = `for (const entry of ${JSON.stringify(ENTRIES)}) console.log(Object.keys(await import(entry)).length > 0, typeof document, 'WebMCP' in globalThis)`;
    assert.equal(
      run(projects.tarball, process.execPath, '--input-type=module', '-e', script),
      'true undefined false\n'.repeat(ENTRIES.length),
    );
  });

  it('has types for every entry, and typings that know the attributes', () => {
    const files = {
      'entries.ts': `${ENTRIES.map((entry, i) => `export * as entry${i} from '${entry}';`).join('\n')}
        export const isAutomatic: boolean | undefined = document.createElement('webmcp-form-tool').autosubmit;
        document.addEventListener('webmcp-result', (event) => event.outcome.status === 'ok');`,
      'typings.ts': `import type { CustomElements } from 'webmcp-elements/jsx';
        export const good: CustomElements['webmcp-tool'] = { click: '#more', 'text-allow': 'Ja', 'onwebmcp-call': (event) => event.respondWith(1) };
        // @ts-expect-error A selector is text.
        export const bad: CustomElements['webmcp-tool'] = { read: 1 };`,
    };
    for (const [name, source] of Object.entries(files)) writeFileSync(`${projects.tarball}/${name}`, source);
    run(
      projects.tarball,
      bin('tsc'),
      '--strict',
      '--noEmit',
      '--skipLibCheck',
      '--module',
      'nodenext',
      ...Object.keys(files),
    );
    const { tags } = JSON.parse(readFileSync(`${dist}/editors/vscode.html-data.json`));
    assert.ok(
      tags
        .find(({ name }) => name === 'webmcp-form-tool')
        .attributes.some(({ name }) => name === 'autosubmit'),
    );
    assert.ok(existsSync(`${dist}/extension/manifest.json`));
  });

  it('loads its chunks from another origin, under a CSP nonce', async (t) => {
    const cdn = await serveFolder(t, dist, { headers: { 'access-control-allow-origin': '*' } });
    const page = `<script nonce="n0nce" src="${cdn.url}/webmcp-elements.js"></script>${searchTool}`;
    await expectSearch(
      t,
      await serveFolder(t, tempFolder(), {
        page,
        headers: {
          'content-security-policy': "script-src 'nonce-n0nce'; require-trusted-types-for 'script'",
        },
      }),
    );
    assert.ok(cdn.requests.includes('/webmcp-elements.perform.js'));
  });

  it('works from webmcp-elements.all.js alone, under another name', async (t) => {
    const folder = tempFolder();
    copyFileSync(`${dist}/webmcp-elements.all.js`, `${folder}/upload-1.js`);
    const site = await serveFolder(t, folder, {
      page: `<script src="/upload-1.js"></script>${searchTool}<webmcp-inspector open></webmcp-inspector>`,
    });
    await (await expectSearch(t, site)).locator('webmcp-inspector [part~=tool]').waitFor();
    assert.deepEqual(
      site.requests.filter((file) => file.endsWith('.js')),
      ['/upload-1.js'],
    );
  });

  it("stays lazy through a consumer's Vite build, under a strict CSP", async (t) => {
    writeFileSync(
      `${projects.tarball}/index.html`,
      `<script type="module">import 'webmcp-elements';</script>${searchTool}`,
    );
    await build({ root: projects.tarball, configFile: false, logLevel: 'error' });
    const site = await serveFolder(t, `${projects.tarball}/dist`, {
      headers: { 'content-security-policy': "script-src 'self'; require-trusted-types-for 'script'" },
    });
    await browser.open(t, site.url);
    assert.deepEqual(
      site.requests.filter((file) => /perform|mcp-server|inspector/.test(file)),
      [],
    );
    await expectSearch(t, site);
    assert.ok(site.requests.some((file) => file.includes('perform')));
  });
});
