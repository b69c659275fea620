import { expect } from '@open-wc/testing';
import { bodyAfter, heldAnswer, input, openForm, post, refusalOf } from '../../support/forms.js';
import { json, layout, redirect } from '../../support/site.js';

const form = `${post(input('Note', 'note'))}<p id="out"></p>`;
const saved = { '/submit': json({ message: 'Saved as order 77' }) };
const onSubmit = (body) => `const form = document.forms[0];
  const save = () => fetch('/submit', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
  const show = async () => (out.textContent = (await (await save()).json()).message);
  form.addEventListener('submit', async (event) => { event.preventDefault(); ${body} });`;

async function expectSaved(site, args, body) {
  const outcome = await site.call('t', args);
  expect(outcome.status, outcome.text).to.equal('ok');
  expect(outcome.text)
    .to.contain('Saved as order 77')
    .and.not.match(/Saving|Site (navigation|footer)/);
  expect(site.posts.map((request) => request.body)).to.eql([body]);
}

describe('a page that submits by script', () => {
  const scripts = {
    fetch: onSubmit('show();'),
    'a timer before its request': onSubmit(`out.textContent = 'One moment'; setTimeout(show, 1200);`),
    'a timer after its request': onSubmit(
      `out.textContent = 'Saving…'; const { message } = await (await save()).json(); setTimeout(() => (out.textContent = message), 900);`,
    ),
    'interim words in any language': onSubmit(
      `out.textContent = 'Wird gespeichert'; const { message } = await (await save()).json(); setTimeout(() => (out.textContent = message), 900);`,
    ),
    'a message that goes away': onSubmit(`await show(); setTimeout(() => (out.textContent = ''), 1500);`),
    'a token that it fetches first': onSubmit(`await fetch('/done'); setTimeout(() => form.submit(), 900);`),
    'an emptied field that is flagged again': onSubmit(
      `await show(); form.reset(); form.note.ariaInvalid = 'true';`,
    ),
    'a listener that stops the event at once': `document.forms[0].addEventListener('submit', (event) => event.stopImmediatePropagation());`,
    'a listener that stops the event before it cancels it': `${onSubmit('show();').replace('event.preventDefault();', 'event.stopImmediatePropagation(); event.preventDefault();')}`,
    'a message that was only hidden': `out.hidden = true; out.textContent = 'Saved as order 77'; ${onSubmit('await save(); out.hidden = false;')}`,
    'a message that replaces the form': onSubmit(
      `const { message } = await (await save()).json(); form.outerHTML = '<p>' + message + '</p>';`,
    ),
    'a reset and a disabled field': onSubmit(
      `const done = show(); form.note.disabled = true; form.reset(); await done;`,
    ),
    'a failing statistics call': onSubmit(`fetch('/analytics/event', { method: 'GET' }); show();`),
    'a clock that never stops': `const clock = document.querySelector('footer'); setInterval(() => (clock.textContent = Date.now()), 16); ${onSubmit('show();')}`,
    'nothing to show': onSubmit('save();'),
    XMLHttpRequest: onSubmit(
      `const xhr = new XMLHttpRequest(); xhr.open('POST', '/submit'); xhr.onload = () => (out.textContent = JSON.parse(xhr.response).message); xhr.send('note=' + form.note.value);`,
    ),
    "the button's click": `${onSubmit('')} go.onclick = (event) => { event.preventDefault(); show(); };`,
    respondWith: onSubmit(
      'if (event.agentInvoked) event.respondWith(save().then((response) => response.json()));',
    ),
    'respondWith and a Response': onSubmit('event.respondWith(save());'),
    'form.submit() later': onSubmit('setTimeout(() => form.submit(), 900);'),
    'requestSubmit() later': `let checked; document.forms[0].onsubmit = (event) => { if (checked) return; event.preventDefault(); setTimeout(() => { checked = true; event.target.requestSubmit(); }, 50); };`,
    'a listener that only stops the event': `document.forms[0].addEventListener('submit', (event) => event.stopPropagation());`,
  };
  for (const [how, app] of Object.entries(scripts)) {
    it(`is followed through ${how}`, async () =>
      expectSaved(await openForm(form, { app, routes: saved }), { note: 'hi' }, 'note=hi'));
  }

  it('presses the plain button of a form that has no submit button', async () => {
    const app = `${onSubmit('')} document.querySelector('button').onclick = show;`;
    await expectSaved(
      await openForm(
        '<form><input name="a"><input name="b"><button type="button">Los</button></form><p id="out"></p>',
        {
          app,
          routes: saved,
        },
      ),
      { a: '1' },
      'a=1&b=',
    );
  });

  it('follows the link that posts a Web Forms page back', async () => {
    const link = (name) =>
      `<a href="javascript:document.forms[0].target_.value='${name}';document.forms[0].submit()">${name}</a>`;
    const site = await openForm(
      `<form method="post" action="/submit"><input type="hidden" name="target_"><input name="a">${link('Save')} ${link('Cancel')}</form>`,
    );
    await expectSaved(site, { a: '1' }, 'target_=Save&a=1');
  });

  it('sends a form by the link that says just that, and not by one that does more', async () => {
    const link = (name) =>
      `<a href="#" onclick="document.forms[0].how.value='${name}';document.forms[0].submit();return false">${name}</a>`;
    const site = await openForm(
      `<form method="post" action="/submit"><input type="hidden" name="how"><input name="a">${link('Apply')} ${link('Save as a report')}</form>`,
    );
    await expectSaved(site, { a: '1' }, 'how=Apply&a=1');
  });

  it('sends once, and takes nothing back, when a change alone sends the form', async () => {
    const html =
      '<form hx-post="/submit" hx-trigger="change" hx-target="#out"><input type="checkbox" name="a"><input type="checkbox" name="b"></form><p id="out"></p>';
    const site = await openForm(html, {
      app: `import 'htmx.org';`,
      tool: 'autosubmit result="#out"',
      routes: { '/submit': ({ body }) => `Saved as order 77: ${body.length}` },
    });
    await expectSaved(site, { a: true }, 'a=on');
    await site.call('t', { b: true });
    expect(site.requests.map(({ body }) => body)).to.eql(['a=on', 'a=on&b=on']);
  });

  it('masks the tokens of an answer that the page does not show', async () => {
    const site = await openForm(form, {
      app: onSubmit('save();'),
      routes: { '/submit': json({ id: 7, access_token: 'abc' }) },
    });
    expect(await site.call('t', {})).to.deep.include({
      text: '{"id":7,"access_token":"[hidden]"}',
      data: { id: 7, access_token: '[hidden]' },
    });
  });

  it('waits for a slow answer', async () => {
    const answer = heldAnswer();
    const site = await openForm(form, {
      app: onSubmit(`out.textContent = 'Wird gespeichert'; show();`),
      routes: { '/submit': answer.route },
    });
    // Slower than every limit on waiting for a page that shows nothing.
    answer.arrived.then(() => setTimeout(answer.release, 3500, saved['/submit']));
    await expectSaved(site, { note: 'hi' }, 'note=hi');
  });

  it('is rejected when its request is', async () => {
    const site = await openForm(form, {
      app: onSubmit('show();'),
      routes: { '/submit': json({ message: 'Out of stock' }, 409) },
    });
    expect(await site.call('t', {})).to.include({
      status: 'rejected',
      text: 'Out of stock',
      httpStatus: 409,
    });
  });

  it("is invalid when the page's own check stops it", async () => {
    const site = await openForm(form, {
      app: onSubmit(
        `form.note.ariaInvalid = 'true'; form.note.setAttribute('aria-describedby', 'out'); out.textContent = 'Too short';`,
      ),
    });
    expect(await refusalOf(site, { note: 'x' })).to.eql({ note: 'Too short' });
  });

  it('is not a failure when the handler throws after its request went through', async () => {
    const site = await openForm(form, {
      app: onSubmit(`event.respondWith(save().then(() => { throw new Error('Bad template'); }));`),
      routes: saved,
    });
    expect((await site.call('t', {})).status).to.equal('sent');
  });

  it('keeps what the page said before it moved on', async () => {
    const site = await openForm(form, {
      app: onSubmit(`await show(); location.href = '/away';`),
      routes: { ...saved, '/away': layout('Thanks') },
    });
    await expectSaved(site, { note: 'hi' }, 'note=hi');
  });

  it('reads the page that its script moves to', async function () {
    // Without the Navigation API, a POST form's script may have sent anything before it moved on.
    if (!window.navigation) this.skip();
    const app = `document.forms[0].onsubmit = (event) => { event.preventDefault(); location.href = '/find?q=' + event.target.note.value; };`;
    const site = await openForm(form, {
      app,
      routes: { '/find': ({ query }) => layout(`Hits for ${query.q}`) },
    });
    expect(await site.call('t', { note: 'tea' })).to.include({ status: 'ok', text: 'Hits for tea' });
    expect([site.window.location.search, site.requests.length]).to.eql(['?q=tea', 1]);
  });

  for (const [other, script] of Object.entries({
    'a check before it': `await ask(); show();`,
    'a log entry after it': `await show(); ask();`,
  })) {
    it(`does not take the failure of ${other} for its own`, async () => {
      const app = `const ask = () => fetch('/missing', { method: 'POST', body: 'hello' }); ${onSubmit(script)}`;
      const site = await openForm('<form><input name="note"><button>Go</button></form><p id="out"></p>', {
        app,
        routes: saved,
      });
      expect(await site.call('t', { note: 'hello' })).to.include({ status: 'ok', text: 'Saved as order 77' });
    });
  }

  it('waits for a fetch that the page saved earlier, while its button is disabled', async () => {
    const app = `const fetch = window.fetch.bind(window); ${onSubmit('go.disabled = true; await show(); go.disabled = false;')}`;
    const answer = heldAnswer();
    answer.arrived.then(() => setTimeout(answer.release, 1200, saved['/submit']));
    expect(
      (await (await openForm(form, { app, routes: { '/submit': answer.route } })).call('t', {})).text,
    ).to.contain('Saved as order 77');
  });

  it('gives the words of a refusal that the page does not show', async () => {
    const site = await openForm('<form hx-post="/submit"><button>Go</button></form>', {
      app: `import 'htmx.org';`,
      routes: { '/submit': { status: 422, body: '<p>Name is taken</p>' } },
    });
    expect(await site.call('t', {})).to.include({ status: 'rejected', text: 'Name is taken' });
  });

  it("is rejected each time for the author's error, even if it stays as it was", async () => {
    const app = onSubmit(`await save(); out.textContent ||= 'Bad code';`);
    const site = await openForm(form, { app, routes: saved, tool: 'autosubmit error="#out"' });
    for (const note of ['a', 'b']) {
      expect(await site.call('t', { note })).to.include({ status: 'rejected', text: 'Bad code' });
    }
  });

  it('gives back a button that the page disabled for a navigation', async () => {
    const app = `document.forms[0].onsubmit = () => { go.disabled = true; go.textContent = 'Wait'; };`;
    const site = await openForm(form, { app, routes: { '/submit': { status: 422, body: 'No' } } });
    for (const note of ['a', 'b']) expect((await site.call('t', { note })).status).to.equal('rejected');
    expect([site.$('#go').textContent, site.posts.length]).to.eql(['Send', 2]);
  });

  it('is still sent by the browser, once, when a listener stops the event at once', async () => {
    const answer = heldAnswer();
    const site = await openForm(form, {
      app: scripts['a listener that stops the event at once'],
      tool: 'autosubmit',
      routes: { '/submit': answer.route },
    });
    expect((await site.callOnce('t', { note: 'hi' })).status).to.equal('sent');
    await answer.arrived;
    expect(site.posts.map(({ body }) => body)).to.eql(['note=hi']);
  });

  it('sends once when a handler property hides the event from ours', async () => {
    const answer = heldAnswer();
    const site = await openForm(form, {
      app: `document.forms[0].onsubmit = (event) => event.stopImmediatePropagation();`,
      routes: { '/submit': answer.route },
    });
    expect((await site.callOnce('t', {})).status).to.equal('sent');
    await answer.arrived;
    expect(site.posts).to.have.length(1);
  });
});

describe('frameworks', () => {
  const react = (
    component,
  ) => `import { useActionState, useState } from 'react'; import { createRoot } from 'react-dom/client';
    const save = async (value) => (await (await fetch('/submit', { method: 'POST', body: JSON.stringify(value) })).json()).message;
    ${component} createRoot(document.getElementById('root')).render(<App />);`;

  it('React, controlled, with unnamed fields and one that an answer adds', async () => {
    const app = react(`function App() {
      const [state, setState] = useState({ who: '', gift: false, card: '', size: 's', ship: 'post' }); const [note, setNote] = useState('');
      const set = (key, property = 'value') => (event) => setState({ ...state, [key]: event.target[property] });
      return <form onSubmit={async (event) => { event.preventDefault(); setNote('Saving…'); setNote(await save(state)); }}>
        <label>Your name <input value={state.who} onChange={set('who')} /></label>
        <input name="gift" type="checkbox" checked={state.gift} onChange={set('gift', 'checked')} />
        {state.gift && <textarea name="greeting" value={state.card} onChange={set('card')} />}
        <select name="size" value={state.size} onChange={set('size')}><option>s</option><option>l</option></select>
        {['post', 'bike'].map((way) => <input key={way} name="ship" type="radio" value={way} checked={state.ship === way} onChange={set('ship')} />)}
        <button disabled={!state.who}>Order</button><p>{note}</p></form>;
    }`);
    const site = await openForm('<div id="root"></div>', { app, routes: saved });
    await expectSaved(
      site,
      { your_name: 'Ada', gift: true, greeting: 'Hi', size: 'l', ship: 'bike' },
      '{"who":"Ada","gift":true,"card":"Hi","size":"l","ship":"bike"}',
    );
    const { status, fields } = await site.call('t', { your_name: 'Bo', size: 's' });
    expect([status, fields.map(({ name }) => name)]).to.eql(['invalid', ['gift', 'greeting', 'ship']]);
  });

  it('React, with action=', async () => {
    const app = react(`function App() {
      const [note, action, pending] = useActionState((_, data) => save(Object.fromEntries(data)), '');
      return <form action={action}><input name="who" /><button>Order</button><p>{pending ? 'Saving…' : note}</p></form>;
    }`);
    await expectSaved(
      await openForm('<div id="root"></div>', { app, routes: saved }),
      { who: 'Ada' },
      '{"who":"Ada"}',
    );
  });

  it('Vue', async () => {
    const html = `<div id="root"><form @submit.prevent="send"><input name="who" v-model.lazy="order.who"><input name="n" type="number" v-model="order.n">
      <input type="checkbox" name="tags" value="a" v-model="order.tags"><input type="checkbox" name="tags" value="b" v-model="order.tags"><button>Order</button></form><p v-if="note">{{ note }}</p></div>`;
    const app = `import { createApp } from 'vue'; createApp({ data: () => ({ order: { who: '', n: 1, tags: [] }, note: '' }), methods: { async send() {
      this.note = (await (await fetch('/submit', { method: 'POST', body: JSON.stringify(this.order) })).json()).message; } } }).mount('#root');`;
    await expectSaved(
      await openForm(html, { app, routes: saved }),
      { who: 'Ada', n: 3, tags: ['a', 'b'] },
      '{"who":"Ada","n":3,"tags":["a","b"]}',
    );
  });

  it('Lit, with the form in a shadow root', async () => {
    const app = `import { LitElement, html } from 'lit'; customElements.define('order-form', class extends LitElement {
      static properties = { who: {}, note: {} };
      async send(event) { event.preventDefault(); this.note = (await (await fetch('/submit', { method: 'POST', body: this.who })).json()).message; }
      render() { return html\`<form @submit=\${this.send}><input name="who" @input=\${(event) => (this.who = event.target.value)}><button>Order</button></form><p>\${this.note}</p>\`; }
    });`;
    await expectSaved(
      await openForm('<order-form></order-form>', { app, routes: saved, tool: 'for="form" autosubmit' }),
      { who: 'Ada' },
      'Ada',
    );
  });

  it('htmx', async () => {
    const html =
      '<form hx-post="/submit" hx-swap="outerHTML"><input name="note"><button>Send</button></form>';
    const taken = await openForm(html, {
      app: `import 'htmx.org';`,
      routes: { '/submit': html.replace('<button', '<ul class="errorlist"><li>Too rude</li></ul><button') },
    });
    expect(await taken.call('t', { note: 'x' }))
      .to.include({ status: 'rejected' })
      .and.property('text')
      .that.contains('Too rude');
    const site = await openForm(html, {
      app: `import 'htmx.org';`,
      routes: { '/submit': '<p class="done">Saved as order 77</p>' },
      tool: 'autosubmit result=".done"',
    });
    await expectSaved(site, { note: 'hi' }, 'note=hi');
  });

  it('Turbo, with a redirect, a refusal and a stream', async () => {
    const app = `import '@hotwired/turbo';`;
    await expectSaved(
      await openForm(form, { app, routes: { '/submit': redirect('/done') } }),
      { note: 'hi' },
      'note=hi',
    );
    const refused = await openForm(form, {
      app,
      routes: { '/submit': { status: 422, body: layout(`<p>Note is too rude</p>${form}`) } },
    });
    expect(await refused.call('t', {}))
      .to.include({ status: 'rejected', httpStatus: 422 })
      .and.property('text')
      .that.contains('too rude');
    const stream = {
      headers: { 'content-type': 'text/vnd.turbo-stream.html' },
      body: '<turbo-stream action="update" target="out"><template>Saved as order 77</template></turbo-stream>',
    };
    expect(
      (await (await openForm(form, { app, routes: { '/submit': stream } })).call('t', {})).text,
    ).to.contain('Saved as order 77');
  });
});

describe('custom controls', () => {
  const kits = {
    Shoelace: ['sl', (name) => `@shoelace-style/shoelace/dist/components/${name}/${name}.js`],
    'Web Awesome': ['wa', (name) => `@awesome.me/webawesome/dist/components/${name}/${name}.js`],
  };
  for (const [kit, [prefix, path]] of Object.entries(kits)) {
    it(kit, async () => {
      const html =
        `<form method="post" action="/submit"><x-input name="who" label="Name" required maxlength="5"></x-input><x-input name="pw" type="password"></x-input>
        <x-input name="n" type="number" label="Count"></x-input><x-textarea name="note" label="Note"></x-textarea><x-checkbox name="gift" value="yes">Gift</x-checkbox><x-switch name="news" checked>News</x-switch>
        <x-select name="size" label="Size"><x-option value="s">Small</x-option><x-option value="l">Large</x-option></x-select>
        <x-select name="tags" label="Tags" multiple><x-option value="a">A</x-option><x-option value="b">B</x-option></x-select>
        <x-radio-group name="ship" label="Shipping"><x-radio value="post">Post</x-radio><x-radio value="bike">By bike</x-radio></x-radio-group>
        <x-button type="submit" name="do" value="order">Order</x-button></form>`.replace(
          /(<\/?)x-/g,
          `$1${prefix}-`,
        );
      const app = [
        'input',
        'textarea',
        'checkbox',
        'switch',
        'select',
        'option',
        'radio-group',
        'radio',
        'button',
      ]
        .map((name) => `import '${path(name)}';`)
        .join('');
      const site = await openForm(html, { app });
      const { properties, required } = await site.schema('t');
      expect(Object.keys(properties)).to.eql(['who', 'n', 'note', 'gift', 'news', 'size', 'tags', 'ship']);
      expect([required, properties.gift, properties.ship]).to.eql([
        ['who'],
        { type: 'boolean', description: 'Gift' },
        { type: 'string', enum: ['post', 'bike'], description: 'Shipping. Options: bike=By bike' },
      ]);
      expect(await refusalOf(site, { who: 'Adelaide' })).to.have.all.keys('who');
      const body = await bodyAfter(site, {
        who: 'Ada',
        n: 2,
        note: 'Hi',
        gift: true,
        news: false,
        size: 'Large',
        tags: ['a', 'b'],
        ship: 'By bike',
      });
      expect(body.replace('&pw=', '').split('&')).to.have.members([
        'who=Ada',
        'n=2',
        'note=Hi',
        'gift=yes',
        'size=l',
        'tags=a',
        'tags=b',
        'ship=bike',
        'do=order',
      ]);
    });
  }

  it('a form-associated element that is defined late', async () => {
    const app = `window.define = () => customElements.define('star-rating', class extends HTMLElement {
      static formAssociated = true; #internals = this.attachInternals(); #value = 0;
      get value() { return this.#value; } set value(stars) { this.#internals.setFormValue(String((this.#value = stars))); }
    });`;
    const site = await openForm(
      post('<label for="r">Stars</label><star-rating id="r" name="stars"></star-rating>'),
      { app },
    );
    await site.tool('t');
    const changed = new Promise((resolve) =>
      site.document.modelContext.addEventListener(
        'toolchange',
        async () => (await site.schema('t')).properties.stars && resolve(),
      ),
    );
    site.window.define();
    await changed;
    expect((await site.schema('t')).properties.stars).to.eql({ type: 'integer', description: 'Stars' });
    expect(await bodyAfter(site, { stars: 4 })).to.equal('stars=4');
  });
});
