// <webmcp-site>: what discovery costs a page, and what read_page costs an agent.
import { bundleForBrowser } from '../test/support/bundle.js';
import { createScope } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { changeFeed } from './support/change-feed.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const ROUNDS = 15;
const SITE = '<webmcp-site max-length="5000000"></webmcp-site>';

const card = (n) => `<li><article><h3><a href="/teas/${n}">Tea ${n}</a></h3><p>Picked in <em>spring</em>.</p>
  <form method="post" action="/basket"><input type="hidden" name="tea" value="${n}">
  <label>Packets <input type="number" name="count" value="1"></label><button>Add to basket</button></form>
  <button>Compare</button></article></li>`;
const questions = (topic) => `<section><h2>Ask about ${topic}</h2><form method="post" action="/${topic}">
  ${repeat(5, (i) => `<label>Question ${i} <input name="${topic}${i}"></label>`)}<button>Send</button></form></section>`;
const FORMS = `<form role="search"><input name="q"></form>${['delivery', 'returns', 'wholesale'].map(questions).join('')}`;

/** A shop's category page: a search, three forms, and a card with a form and a button for each product. */
const shop = (elements) =>
  `<h1>Teas</h1>${FORMS}<ul>${repeat(Math.round(elements / card(0).match(/<\w/g).length), card)}</ul>`;

/** The median of each way of taking a measure, taken in turns. */
async function inTurns(rounds, ...takers) {
  const samples = takers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, take] of takers.entries()) samples[index].push(await take());
  }
  return samples.map(median);
}

async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

function timeDiscovery() {
  const started = performance.now();
  if (window.discover().length !== 6) throw new Error('Discovery missed something');
  return performance.now() - started;
}

async function readPage() {
  const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'read_page');
  return document.modelContext.executeTool(tool, {});
}

export default async function measureSite() {
  const scope = createScope();
  try {
    const [site, browser] = [await startSite(scope), await startBrowser(scope)];
    const open = (main, head = '') => browser.open(scope, site.page(main, { head }));

    const code = await bundleForBrowser(
      "import { discover } from './src/discover/discover.ts'; window.discover = discover;",
    );
    const bare = [await open(shop(2000)), await open(shop(20_000))];
    for (const tab of bare) await tab.evaluate(code);
    const [small, large] = await inTurns(ROUNDS, ...bare.map((tab) => () => tab.evaluate(timeDiscovery)));

    const feed = `${shop(200)}<ul id="feed" hidden>${repeat(10_000, (i) => `<li>Entry ${i}</li>`)}</ul>`;
    const feeds = [await open(feed + SITE, libraryTag()), await open(feed)];
    const changes = await inTurns(
      5,
      ...feeds.map((tab) => () => tab.bringToFront().then(() => tab.evaluate(changeFeed))),
    );

    const tab = await open(shop(2000) + SITE, libraryTag());
    const readers = [() => tab.evaluate(readPage), () => tab.locator('body').ariaSnapshot()];
    const lengths = [(await readers[0]()).length, (await readers[1]()).length];
    const times = await inTurns(ROUNDS, ...readers.map((read) => () => timed(read)));

    const peerName = "Playwright's ariaSnapshot";
    return [
      ['Discovery on a page of 2,000 elements', 'ms', small, 10, 'the budget', 1],
      ['Discovery on 20,000 elements', 'ms', large, small * 10, 'ten times 2,000', 1.5],
      ['An unrelated DOM change', 'µs', ...changes, 'no library', 2],
      ['read_page on 2,000 elements', 'ms', ...times, peerName, 1 / 2],
      ['Its answer, with the schemas of its tools', 'characters', ...lengths, peerName, 1 / 2],
    ].map(([measure, unit, ours, peer, peerName, goal]) => ({ measure, unit, ours, peer, peerName, goal }));
  } finally {
    await scope.end();
  }
}
