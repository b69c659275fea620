import { randomUUID } from 'node:crypto';
import { escapeHtml, page, redirect } from './layout.js';

const BOXES = {
  herbs: { name: 'Kitchen herbs', price: 9 },
  salad: { name: 'Salad leaves', price: 7 },
  bees: { name: 'Flowers for bees', price: 11 },
  balcony: { name: 'Balcony vegetables', price: 12 },
  shade: { name: 'Shady corner', price: 10 },
};

const problemBeside = (field, problems) =>
  problems[field] ? `<p class="error" id="${field}-problem">${problems[field]}</p>` : '';
const markInvalid = (field, problems) =>
  problems[field] ? ` aria-invalid="true" aria-describedby="${field}-problem"` : '';

function firstStep({ box = '', name = '', address = '' } = {}, problems = {}) {
  const options = Object.entries(BOXES).map(
    ([value, { name }]) => `<li role="option" id="box-${value}" data-value="${value}">${name}</li>`,
  );
  const chosen = Object.hasOwn(BOXES, box) ? box : '';
  const main = `<h1>Order a seed box</h1>
<p class="lead">Step 1 of 2. Nothing is ordered until you have checked the next page.</p>
<form class="panel" method="post" action="/order/review">
  <div class="combobox">
    <label for="box">Seed box</label>
    <input id="box" role="combobox" aria-controls="boxes" aria-expanded="false" aria-autocomplete="list" aria-required="true"
      autocomplete="off" value="${BOXES[chosen]?.name ?? ''}"${markInvalid('box', problems)}>
    <input type="hidden" name="box" value="${chosen}">
    <ul id="boxes" role="listbox" aria-label="Seed boxes" hidden>${options.join('')}</ul>
  </div>
  ${problemBeside('box', problems)}
  <label>Your name <input name="name" autocomplete="name" required value="${escapeHtml(name)}"${markInvalid('name', problems)}></label>
  ${problemBeside('name', problems)}
  <label>Address <textarea name="address" rows="3" required${markInvalid('address', problems)}>${escapeHtml(address)}</textarea></label>
  ${problemBeside('address', problems)}
  <button>Review order</button>
</form>`;
  return page('Order a seed box', main, Object.keys(problems).length ? 422 : 200);
}

const summaryOf = ({ box, name, address }) => `<dl>
  <dt>Seed box</dt><dd>${BOXES[box].name}, €${BOXES[box].price}</dd>
  <dt>Goes to</dt><dd class="lines">${escapeHtml(`${name}\n${address}`)}</dd>
</dl>`;

/** An order in two steps: the first is answered with the second, which ends in a redirect. */
export function orderRoutes() {
  const drafts = new Map();
  const orders = [];

  return {
    'GET /order': () => firstStep(),

    'POST /order/review'({ body }) {
      const draft = Object.fromEntries(new URLSearchParams(body));
      const problems = {
        ...(!Object.hasOwn(BOXES, draft.box) && { box: 'Choose a box from the list.' }),
        ...(!draft.name?.trim() && { name: 'Give your name.' }),
        ...(!/\d/.test(draft.address ?? '') && { address: 'Give an address with a house number.' }),
      };
      if (Object.keys(problems).length) return firstStep(draft, problems);
      const id = randomUUID();
      drafts.set(id, draft);
      return page(
        'Check your order',
        `<h1>Check your order</h1><p class="lead">Step 2 of 2.</p>
<form class="panel" method="post" action="/order">
  ${summaryOf(draft)}<input type="hidden" name="draft" value="${id}"><button>Place order</button>
</form>`,
      );
    },

    'POST /order'({ body }) {
      const id = new URLSearchParams(body).get('draft');
      const draft = drafts.get(id);
      if (!drafts.delete(id)) {
        return page(
          'Not ordered',
          '<h1>Not ordered</h1><p class="error">That order was placed already.</p>',
          409,
        );
      }
      return redirect(`/orders/${orders.push(draft)}`);
    },

    'GET /orders/:number'({ params }) {
      const order = orders[Number(params.number) - 1];
      if (!order) return page('Not found', '<h1>There is no such order</h1>', 404);
      const notice = `<p class="notice success" role="status">Order ${Number(params.number)} is on its way.</p>`;
      return page('Thank you', `<h1>Thank you</h1>${notice}<div class="panel">${summaryOf(order)}</div>`);
    },
  };
}
