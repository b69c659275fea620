// A Django admin of its own, from Debian's package, for a club that lends tools.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { freePort, tempFolder, until } from '../support/relay.js';

/** Debian's own, which sees `python3-django`. */
const PYTHON = '/usr/bin/python3';
const PASSWORD = 'throwaway-password';
const QUERY =
  'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))';

export const SCRIPT_PATH = '/static/webmcp/webmcp-elements.loader.js';

/**
 * `footer` ends every page. `sql` gives a query's rows, and `posts` gathers the path and status of each POST.
 */
export async function startDjango(scope, footer = '') {
  const database = `${tempFolder()}/club.sqlite3`;
  const options = {
    cwd: path.join(import.meta.dirname, 'django'),
    env: {
      DJANGO_SETTINGS_MODULE: 'settings',
      PYTHONDONTWRITEBYTECODE: '1',
      DATABASE: database,
      SCRIPTS: path.resolve('dist'),
      FOOTER: footer,
      PASSWORD,
    },
  };
  execFileSync(PYTHON, ['seed.py'], options);
  const address = `127.0.0.1:${await freePort()}`;
  const server = spawn(PYTHON, ['-m', 'django', 'runserver', '--noreload', address], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(server, 'close');
  scope.after(() => server.kill() && closed);
  const posts = [];
  server.stderr.on('data', (chunk) => {
    for (const [, url, status] of String(chunk).matchAll(/"POST (\S+) \S+" (\d+)/g)) {
      posts.push(`${url} ${status}`);
    }
  });
  const url = `http://${address}`;
  await until(() => fetch(`${url}/admin/login/`).catch(() => false), 60);

  return {
    url,
    posts,
    sql: (query) => JSON.parse(execFileSync(PYTHON, ['-c', QUERY, database, query])),
    /** Signs a Playwright page in, as the person would. */
    async signIn(tab) {
      await tab.goto(`${url}/admin/login/`);
      await tab.fill('#id_username', 'admin');
      await tab.fill('#id_password', PASSWORD);
      await Promise.all([tab.waitForURL(`${url}/admin/`), tab.press('#id_password', 'Enter')]);
    },
  };
}
