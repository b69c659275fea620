import { randomUUID } from 'node:crypto';
import { json, page, pageFromFile, redirect } from './layout.js';

const SEEDS = [
  { code: 'basil', name: 'Sweet basil', price: 2.4, seedsPerPacket: 300, inStock: 12 },
  { code: 'tomato', name: 'Cherry tomato', price: 3.1, seedsPerPacket: 25, inStock: 5 },
  { code: 'poppy', name: 'Field poppy', price: 1.9, seedsPerPacket: 1500, inStock: 0 },
];

function stockRow({ code, name, price, inStock }) {
  const button = `<button name="code" value="${code}"${inStock ? '' : ' disabled title="Sold out"'}>Add</button>`;
  return `<tr><td>${name}</td><td>${code}</td><td>€${price.toFixed(2)}</td><td>${button}</td></tr>`;
}

/** A shop with a form and a small REST API, which knows nothing of agents. */
export function shopRoutes() {
  const stock = new Map(SEEDS.map((seeds) => [seeds.code, { ...seeds }]));
  const basket = new Map();
  const token = randomUUID();
  let lastOrder = 0;

  const unknown = () => json({ error: `No such code. Use one of: ${[...stock.keys()].join(', ')}.` }, 404);

  return {
    async 'GET /shop'() {
      const shop = await pageFromFile('shop.html');
      const packets = [...basket].map(([{ name }, count]) => `${count} × ${name}`).join(', ');
      const parts = {
        stock: [...stock.values()].map(stockRow).join(''),
        basket: `In your basket: ${packets || 'nothing yet'}.`,
        token,
      };
      return { ...shop, body: shop.body.replace(/<!-- (stock|basket|token) -->/g, (_, name) => parts[name]) };
    },

    'POST /shop/basket'({ body }) {
      const seeds = stock.get(new URLSearchParams(body).get('code'));
      if (!seeds?.inStock) {
        return page('Sold out', '<h1>Sold out</h1><nav><a href="/shop">Back to the shop</a></nav>', 409);
      }
      basket.set(seeds, (basket.get(seeds) ?? 0) + 1);
      return redirect('/shop');
    },

    'GET /api/seeds/:code': ({ params }) =>
      stock.has(params.code) ? json(stock.get(params.code)) : unknown(),

    'POST /api/orders'({ headers, body }) {
      if (headers['x-csrf-token'] !== token) {
        return json({ error: 'The CSRF token is missing or old. Reload the page.' }, 403);
      }
      const { code, packets } = Object(JSON.parse(body));
      const seeds = stock.get(code);
      if (!seeds) return unknown();
      if (!Number.isInteger(packets) || packets < 1) {
        return json({ error: 'Order at least one packet.' }, 422);
      }
      if (packets > seeds.inStock) {
        return json({ error: `Packets left of ${seeds.name}: ${seeds.inStock}.` }, 409);
      }
      seeds.inStock -= packets;
      return json(
        { order: ++lastOrder, name: seeds.name, packets, total: Number((packets * seeds.price).toFixed(2)) },
        201,
      );
    },
  };
}
