// A site whose one form can lead anywhere that a form can. The agent chooses the way with the field `way`.
import { text } from 'node:stream/consumers';
import { startSite } from './top-level.js';

const done = (words) => `<p role="status" class="success">${words}</p>`;

/**
 * `head` is on each of its pages.
 * `posts` are the orders that reached it, and `release` lets the slow ones be answered.
 */
export async function startOrderSite(scope, { head = '', attributes = 'autosubmit' } = {}) {
  const [site, abroad] = await Promise.all([startSite(scope), startSite(scope)]);
  const form = `<webmcp-form-tool name="order" description="Orders an item" ${attributes}>
    <form method="post" action="/order"><input name="item"><input name="way"><button>Order</button></form></webmcp-form-tool>`;
  const posts = [];
  const held = [];
  const to = (location) => ({ status: 303, headers: { location } });
  const thanks = site.page((url) => done(`Ordered ${url.searchParams.get('item')}`) + form, {
    head,
    at: '/thanks',
  });
  const ways = {
    direct: (item) => to(`${thanks}?item=${item}`),
    slow: (item) => new Promise((resolve) => held.push(() => resolve(ways.direct(item)))),
    refused: () => ({
      status: 422,
      body: `<!doctype html>${head}<main><p role="alert" class="error">Out of stock</p>${form}</main>`,
    }),
    hop: (item) =>
      to(site.page('Please wait', { head, script: `location.replace('${thanks}?item=${item}')` })),
    abroad: () => to(abroad.page('Pay here', { at: '/checkout' })),
    bare: () => to(site.page(done('Ordered without the library'), { at: '/bare' })),
    empty: () => ({ status: 204 }),
    download: () => ({
      headers: { 'content-disposition': 'attachment; filename="receipt.txt"' },
      body: 'Receipt',
    }),
  };
  site.routes.set('/order', async (_, request) => {
    const fields = new URLSearchParams(await text(request));
    posts.push(fields.get('item'));
    return ways[fields.get('way') || 'direct'](fields.get('item'));
  });
  const release = () => held.splice(0).forEach((answer) => answer());
  return Object.assign(site, { abroad, posts, release, url: site.page(form, { head, at: '/shop' }) });
}
