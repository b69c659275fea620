import { readFile } from 'node:fs/promises';

const NAVIGATION = {
  '/guides': 'Guides',
  '/order': 'Order',
  '/diary': 'Diary',
  '/elements': 'Elements',
  '/shop': 'Shop',
};

const SCRIPT = '<script src="/dist/webmcp-elements.loader.js"></script>';
const SITE = '<webmcp-site></webmcp-site>';

export const escapeHtml = (text) =>
  String(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function highlight(source) {
  const indent = /^ */.exec(source)[0];
  return escapeHtml(source.replaceAll(new RegExp(`^${indent}`, 'gm'), ''))
    .replace(/&#34;.*?&#34;/gs, '<span class="value">$&</span>')
    .replace(/(&#60;\/?)([\w-]+)/g, '$1<span class="tag">$2</span>');
}

/**
 * Turns `<!-- example -->` live markup `<!-- markup -->` tool markup `<!-- /example -->` into two columns.
 * The tool markup is both run and printed, so what a reader sees cannot drift from what works.
 */
const withExamples = (html) =>
  html
    .replace('<!-- template -->', `<pre><code>${highlight(`${SCRIPT}\n${SITE}`)}</code></pre>`)
    .replace(
      /<!-- example -->(.*?)<!-- markup -->\n(.*?)\s*<!-- \/example -->/gs,
      (_, live, markup) =>
        `<div class="example"><div class="live">${live}${markup}</div><pre><code>${highlight(markup)}</code></pre></div>`,
    );

/** An answer that holds `main` in the site's frame. */
export function page(title, main, status = 200) {
  const links = Object.entries(NAVIGATION).map(([path, label]) => `<a href="${path}">${label}</a>`);
  const body = `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${escapeHtml(title)} · webmcp-elements</title>
  <link rel="icon" href="/icon.svg">
  <link rel="stylesheet" href="/style.css">
  ${SCRIPT}
  <script defer src="/widgets.js"></script>
</head>
<body>
  <header>
    <a class="brand" href="/"><img src="/icon.svg" alt="">webmcp-elements</a>
    <nav aria-label="Site">${links.join('')}</nav>
    <form class="row" role="search" aria-label="Search the site" action="/search">
      <input type="search" name="q" aria-label="Plant or topic" placeholder="Plant or topic" required><button>Search</button>
    </form>
  </header>
  <main>${withExamples(main)}</main>
  <footer>A demo on your own machine. What you send is forgotten when it stops.</footer>
  ${main.includes('<webmcp-site') ? '' : SITE}
  ${main.includes('<webmcp-inspector') ? '' : '<webmcp-inspector open></webmcp-inspector>'}
</body>
</html>`;
  return { status, headers: { 'content-type': 'text/html; charset=utf-8' }, body };
}

/** A file in this folder holds the inside of `<main>`. Its `<h1>` is the title. */
export async function pageFromFile(name) {
  const main = await readFile(new URL(name, import.meta.url), 'utf8');
  return page(/<h1>(.*?)<\/h1>/.exec(main)[1], main);
}

export const redirect = (location) => ({ status: 303, headers: { location } });

export const json = (value, status = 200) => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});
