// A `read` tool against Playwright's ariaSnapshot, both timed from Node on the same page.
import { createScope } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const SIZES = [250, 2500, 25_000];
const ROUNDS = 21;
const peerName = "Playwright's ariaSnapshot";

/** An article, a listing and a table, as on a shop's category page. */
const section = (n) => `<section><h2>Collection ${n}</h2>
  <p>These teas come from <a href="/gardens/${n}">one garden</a> and are picked in <em>early spring</em>, when the leaves are small and sweet.</p>
  <p>Steep them for <strong>two minutes</strong> in water that has cooled a little, and keep the rest in a closed tin.</p>
  <ul>${repeat(
    4,
    (
      i,
    ) => `<li><article><img alt="A tin of tea ${n}-${i}"><h3><a href="/teas/${n}-${i}">Tea ${n}-${i}</a></h3>
    <div><span>€${4 + i}.50</span> <span hidden>Sold out</span></div><button>Add to basket</button></article></li>`,
  )}</ul>
  <table><thead><tr><th>Tea</th><th>Water</th><th>Minutes</th></tr></thead>
    <tbody>${repeat(4, (i) => `<tr><td>Tea ${n}-${i}</td><td>${70 + i * 5} °C</td><td>${i + 1}</td></tr>`)}</tbody></table></section>`;
const ELEMENTS_PER_SECTION = section(0).match(/<\w/g).length;

const tool =
  '<webmcp-tool name="page" description="Reads the page" read="main" max-length="5000000"></webmcp-tool>';

const readPage = (tab) =>
  tab.evaluate(async () => {
    const [page] = await document.modelContext.getTools();
    return JSON.parse(await document.modelContext.executeTool(page, {})).text;
  });

/** A shorter text counts only if it has every visible word, in order, and every link. */
async function checkComplete(tab, text) {
  const { words, links } = await tab.evaluate(() => ({
    words: document
      .querySelector('main')
      .innerText.match(/\S+/g)
      .flatMap((word) => word.match(/[^,.]+/g)),
    links: [...document.links].map(({ pathname }) => `(${pathname})`),
  }));
  for (const parts of [words, links]) {
    let position = 0;
    for (const part of parts) {
      if ((position = text.indexOf(part, position)) < 0) throw new Error(`The reader lost "${part}"`);
    }
  }
}

async function measurePage(tab) {
  const readers = [() => readPage(tab), () => tab.locator('main').ariaSnapshot({ timeout: 0 })];
  // The first round only warms up.
  const texts = [await readers[0](), await readers[1]()];
  await checkComplete(tab, texts[0]);
  const samples = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, read] of readers.entries()) {
      const start = performance.now();
      await read();
      samples[index].push(performance.now() - start);
    }
  }
  return { times: samples.map(median), lengths: texts.map(({ length }) => length) };
}

/** Runs in the page: milliseconds to read all that a tool has, part by part. */
async function readToEnd(name) {
  const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
  const started = performance.now();
  let rows = 0;
  for (let offset = 0; offset >= 0;) {
    const { text, data } = JSON.parse(await document.modelContext.executeTool(tool, { offset }));
    rows += data.length;
    offset = Number(/offset (\d+) for more/.exec(text.slice(-200))?.[1]);
  }
  if (rows !== document.querySelector('tbody').rows.length) throw new Error(`${name} gave ${rows} rows`);
  return performance.now() - started;
}

async function measurePaging(tab) {
  const samples = { whole: [], parts: [] };
  for (let round = 0; round < 3; round++) {
    for (const name of Object.keys(samples)) samples[name].push(await tab.evaluate(readToEnd, name));
  }
  const [ours, peer] = [median(samples.parts), median(samples.whole)];
  return {
    measure: 'A table of 50,000 rows, by offset',
    unit: 'ms',
    ours,
    peer,
    peerName: 'one whole read',
    goal: 3,
  };
}

const longTable = `<table><thead><tr><th>Order<th>Tea<th>Price<tbody>${repeat(50_000, (n) => `<tr><td>${n}<td>Tea ${n % 97}<td>${n % 40}.50`)}</table>
  <webmcp-tool name="parts" description="Reads in parts" read="table"></webmcp-tool>
  <webmcp-tool name="whole" description="Reads at once" read="table" max-length="5000000"></webmcp-tool>`;

/** As the index of a manual, whose links go to sections of the pages beside it. */
const index = `<ul>${repeat(1000, (n) => `<li><a href="brewing-${n % 40}.html#steep_leaves_${n}">steep_leaves_${n}()</a>`)}</ul>${tool}`;

async function measureIndex(tab) {
  const [ours, peer] = [(await readPage(tab)).length, (await tab.locator('main').innerText()).length];
  return {
    measure: 'An index of 1,000 links',
    unit: 'characters',
    ours,
    peer,
    peerName: 'its visible text',
    goal: 2.5,
  };
}

export default async function measureReader() {
  const scope = createScope();
  try {
    const [site, browser] = [await startSite(scope), await startBrowser(scope)];
    const rows = [];
    const ownTimes = [];
    for (const size of SIZES) {
      const tab = await browser.open(
        scope,
        site.page(repeat(Math.round(size / ELEMENTS_PER_SECTION), section) + tool, { head: libraryTag() }),
      );
      const { times, lengths } = await measurePage(tab);
      await tab.close();
      const page = `a page of ${size.toLocaleString('en')} elements`;
      ownTimes.push(times[0]);
      rows.push(
        { measure: `Reading ${page}`, unit: 'ms', ours: times[0], peer: times[1], peerName, goal: 1 / 2 },
        {
          measure: `Text of ${page}`,
          unit: 'characters',
          ours: lengths[0],
          peer: lengths[1],
          peerName,
          goal: 2 / 3,
        },
      );
    }
    // Linear growth gives 1, and quadratic growth 10.
    const growth = {
      measure: 'Reading ten times as many elements',
      unit: 'ms',
      ours: ownTimes[2],
      peer: ownTimes[1] * 10,
      peerName: 'ten readings of 2,500',
      goal: 1.5,
    };
    const open = (main, at) => browser.open(scope, site.page(main, { head: libraryTag(), at }));
    return [
      ...rows,
      growth,
      await measureIndex(await open(index, '/manual/current/index')),
      await measurePaging(await open(longTable)),
    ];
  } finally {
    await scope.end();
  }
}
