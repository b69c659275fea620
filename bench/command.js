// `serve` beside @playwright/mcp:
// each is started by a stock stdio client, with the same Chromium, on a site with no markup.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findChromium, isRoot } from '../scripts/chromium.js';
import { COMMAND, createScope, environment, tempFolder, textOf } from '../test/support/relay.js';
import { startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';

const ROUNDS = 12;
const peerName = '@playwright/mcp';
const VALUES = {
  name: 'Ada Lovelace',
  email: 'ada@example.com',
  phone: '555 0100',
  subject: 'Engines',
  message: 'When is the next course?',
};
const labelOf = (key) => key[0].toUpperCase() + key.slice(1);

/** An ordinary small site: every page has a menu and a footer. */
async function startContactSite(scope) {
  const site = await startSite(scope);
  const links = (words) =>
    words.map((word) => `<li><a href="/${word.toLowerCase()}">${word}</a></li>`).join('');
  const menu = links(['Home', 'Courses', 'Teachers', 'Prices', 'Calendar', 'News', 'About', 'Contact']);
  const footer = links(['Privacy', 'Terms', 'Accessibility', 'Jobs']);
  const page = (at, main) =>
    site.routes.set(at, () => ({
      body: `<!doctype html><html lang="en"><title>Evening school</title><header><nav><ul>${menu}</ul></nav></header><main>${main}</main><footer><ul>${footer}</ul></footer>`,
    }));
  const fields = Object.keys(VALUES).map(
    (key) => `<p><label>${labelOf(key)} <input name="${key}" required></label></p>`,
  );
  page('/', '<h1>Welcome</h1><p>Courses for everyone, after work.</p>');
  page(
    '/contact',
    `<h1>Contact us</h1><form method="post" action="/send">${fields.join('')}<button>Send</button></form>`,
  );
  page('/thanks', '<h1>Thank you</h1><p role="status" class="success">Your message was sent.</p>');
  const posts = [];
  site.routes.set('/send', async (_, request) => {
    posts.push(await text(request));
    return { status: 303, headers: { location: '/thanks' } };
  });
  return Object.assign(site, { posts });
}

/** `call` gives the text that a model would read, and counts it and the arguments in `characters`. */
async function connect(scope, args) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env: environment(),
    cwd: tempFolder(),
  });
  scope.after(() => client.close());
  await client.connect(transport);
  await client.listTools();
  const agent = { pid: transport.pid, characters: 0 };
  agent.call = async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(textOf(result));
    // A client shows the model one of the two forms of an answer. The longer is counted.
    const forms = [textOf(result), JSON.stringify(result.structuredContent ?? '')];
    const answer = forms.sort((a, b) => b.length - a.length)[0];
    agent.characters += name.length + JSON.stringify(input).length + answer.length;
    return answer;
  };
  return agent;
}

const servers = {
  ours: {
    args: (origin) => [COMMAND, 'serve', origin, '--autosubmit'],
    readFirstPage: (agent) => agent.call('read_page'),
    async sendForm(agent, url) {
      const { tools } = JSON.parse(await agent.call('open_page', { url }));
      return agent.call(tools[0].name, VALUES);
    },
  },
  peer: {
    args: () => [
      path.resolve('node_modules/@playwright/mcp/cli.js'),
      ...[
        '--headless',
        '--isolated',
        '--executable-path',
        findChromium(),
        ...(isRoot ? ['--no-sandbox'] : []),
      ],
    ],
    readFirstPage: async (agent, origin) =>
      withSnapshot(agent, await agent.call('browser_navigate', { url: origin })),
    async sendForm(agent, url) {
      const snapshot = await withSnapshot(agent, await agent.call('browser_navigate', { url }));
      const targetOf = (role, name) => new RegExp(`${role} "${name}".*?\\[ref=(\\w+)\\]`).exec(snapshot)[1];
      const fields = Object.entries(VALUES).map(([key, value]) => {
        const name = labelOf(key);
        return { name, type: 'textbox', target: targetOf('textbox', name), value };
      });
      await agent.call('browser_fill_form', { fields });
      return withSnapshot(agent, await agent.call('browser_click', { target: targetOf('button', 'Send') }));
    },
  },
};

/** The peer's actions save the page's snapshot to a file. A model that has only MCP must ask for it. */
const withSnapshot = (agent, answer) => (answer.includes('[ref=') ? answer : agent.call('browser_snapshot'));

function expect(answer, words) {
  if (!answer.includes(words)) throw new Error(`"${words}" is missing from: ${answer.slice(0, 500)}`);
}

async function oneRound(server, site) {
  const scope = createScope();
  try {
    const started = performance.now();
    const agent = await connect(scope, server.args(site.origin));
    expect(await server.readFirstPage(agent, site.origin), 'Courses for everyone');
    const ready = performance.now();
    agent.characters = 0;
    expect(await server.sendForm(agent, `${site.origin}/contact`), 'Your message was sent');
    const form = performance.now() - ready;
    if (site.posts.splice(0).join() !== String(new URLSearchParams(VALUES))) {
      throw new Error('The server got something else.');
    }
    return { start: ready - started, form, characters: agent.characters };
  } finally {
    await scope.end();
  }
}

/** The resident megabytes of a process and of all that it started. */
function megabytesOf(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const sum = (id) =>
    processes.reduce(
      (total, [own, parent, size]) => total + (own === id ? size : parent === id ? sum(own) : 0),
      0,
    );
  return sum(pid) / 1024;
}

/**
 * One call in ten loads a page.
 * The medians of 200 calls, after 200 and after 1,200, leave out warming up and the collector's rhythm.
 */
async function memoryOverCalls(scope, site) {
  const agent = await connect(scope, servers.ours.args(site.origin));
  const samples = [];
  for (let count = 0; count < 1400; count++) {
    if (count % 10) await agent.call('read_page');
    else {
      await agent.call('open_page', { url: count % 20 ? '/' : '/contact' });
      samples.push(megabytesOf(agent.pid));
    }
  }
  return { early: median(samples.slice(20, 40)), late: median(samples.slice(-20)) };
}

export default async function measureCommand() {
  const scope = createScope();
  try {
    const site = await startContactSite(scope);
    const rounds = { ours: [], peer: [] };
    for (let round = 0; round < ROUNDS; round++) {
      // They take turns to go first, since a browser that is still ending slows the next start.
      for (const name of round % 2 ? ['peer', 'ours'] : ['ours', 'peer']) {
        rounds[name].push(await oneRound(servers[name], site));
      }
    }
    const row = (measure, key, unit, goal) => {
      const [ours, peer] = Object.values(rounds).map((each) => median(each.map((round) => round[key])));
      return { measure, unit, ours, peer, peerName, goal };
    };
    const { early, late } = await memoryOverCalls(scope, site);
    return [
      row("From the server's start to the first page's text", 'start', 'ms', 1),
      row('A five-field form, from its URL to its outcome', 'form', 'ms', 0.5),
      row('The same, in characters of calls and answers', 'characters', 'characters', 0.25),
      {
        measure: 'Memory of the command and its browser, 1,000 calls later',
        unit: 'MB',
        ours: late,
        peer: early,
        peerName: 'before them',
        goal: 1.1,
      },
    ];
  } finally {
    await scope.end();
  }
}
