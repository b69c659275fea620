// What holds for every way in which a call acts, in both builds.
import { expect } from '@open-wc/testing';
import { formWith, settled, toolFor } from '../../support/engine.js';
import { heldAnswer, noticeOf } from '../../support/forms.js';
import { json, layout, library, openSite, until } from '../../support/site.js';

const TOKEN = 'f3a9c1d27be84405';
const fields = `<input type="hidden" name="csrf_token" value="${TOKEN}"><label>Name <input name="who"></label>`;
const action = (attributes) =>
  `<webmcp-tool name="t" description="Test" autorun ${attributes}></webmcp-tool>`;
const post = `async () => (out.textContent = (await (await fetch('/save', { method: 'POST', body: new URLSearchParams(new FormData(document.forms[0])) })).json()).message)`;
const out = '<p id="out"></p>';

/** `page` says that the answer is a page and not JSON. `person` does their part. */
const paths = {
  'a form that the browser sends': { html: formWith(fields) + toolFor(), page: true },
  'a form with stay': { html: formWith(fields) + toolFor('autosubmit stay'), page: true },
  'a form that the person sends': {
    html: formWith(fields) + toolFor(''),
    page: true,
    person: async (site) => (await noticeOf(site, 'filled')) && site.click('#go'),
  },
  'a form that a script sends': {
    html: formWith(fields) + out + toolFor(),
    app: `document.forms[0].onsubmit = (event) => { event.preventDefault(); (${post})(); };`,
  },
  'a change that sends': {
    html: `<form>${fields}<input name="other"></form>${out}${toolFor()}`,
    app: `document.forms[0].onchange = ${post};`,
  },
  'a click': {
    html: `<form>${fields}</form><button id="go">Go</button>${out}${action('click="#go"')}`,
    app: `go.onclick = ${post};`,
    input: {},
  },
  'a click on a submit button': { html: formWith(fields) + action('click="#go"'), page: true, input: {} },
  'a request': { html: `<form>${fields}</form>${action('src="/save" method="POST"')}`, input: {} },
};
const builds = {
  'the default script': library,
  'the single file': '<script src="/dist/webmcp-elements.all.js"></script>',
};

const globalsOf = (view) => ({
  ...Object.fromEntries(
    ['fetch', 'setTimeout', 'clearTimeout', 'requestAnimationFrame', 'alert', 'confirm', 'prompt'].map(
      (name) => [name, view[name]],
    ),
  ),
  open: view.XMLHttpRequest.prototype.open,
  send: view.XMLHttpRequest.prototype.send,
  json: view.Response.prototype.json,
  socket: view.WebSocket.prototype.send,
  beacon: view.navigator.sendBeacon,
  submit: view.HTMLFormElement.prototype.submit,
  intercept: view.NavigateEvent?.prototype.intercept,
});
const wrappedGlobals = (view) =>
  Object.entries(globalsOf(view)).flatMap(([name, value]) =>
    value && !/\[native code\]/.test(value) ? name : [],
  );

for (const [build, script] of Object.entries(builds)) {
  describe(`with ${build}`, () => {
    for (const [path, { html, app, page, person, input = { who: 'Ada' } }] of Object.entries(paths)) {
      for (const [status, httpStatus, tone] of [
        ['ok', 200, 'success'],
        ['rejected', 402, 'error'],
      ]) {
        it(`${path} goes out once, is ${status} for HTTP ${httpStatus} without its token, and puts the globals back`, async () => {
          const message = `Answer for ${TOKEN}`;
          const answer = page
            ? { status: httpStatus, body: layout(`<p class="${tone}">${message}</p>`) }
            : json({ message }, httpStatus);
          const site = await openSite(html, { app, script, routes: { '/save': answer } });
          const [outcome] = await Promise.all([site.call('t', input), person?.(site)]);
          expect(outcome.status, outcome.text).to.equal(status);
          expect(outcome.text).to.contain('Answer for [hidden]');
          expect(JSON.stringify(outcome)).to.not.contain(TOKEN);
          await settled(site);
          expect([site.posts.length, wrappedGlobals(site.window)]).to.eql([1, []]);
        });
      }
    }

    it('keeps the answers of two overlapping clicks apart', async () => {
      const pay = heldAnswer();
      const button = (name) =>
        `<button id="${name}" onclick="fetch('/${name}', {method: 'POST'}).then((r) => r.json()).then((j) => out.replaceChildren(j.message))">${name}</button>
        <webmcp-tool name="${name}" description="Test" click="#${name}" autorun></webmcp-tool>`;
      const site = await openSite(button('pay') + button('like') + out, {
        script,
        routes: { '/pay': pay.route, '/like': json({ message: 'Liked' }) },
      });
      const paying = site.call('pay');
      await pay.arrived;
      const liking = site.call('like');
      await until(() => site.window.navigator.modelContextTesting.getToolCalls().length === 2);
      pay.release(json({ message: 'Card declined.' }, 402));
      expect(await paying).to.include({ status: 'rejected', text: 'Card declined.' });
      expect(await liking).to.include({ status: 'ok', text: 'Liked' });
    });

    it('does not run a queued call of a tool that was disabled meanwhile', async () => {
      const first = heldAnswer();
      const { html, app } = paths['a form that a script sends'];
      const site = await openSite(html, { app, script, routes: { '/save': first.route } });
      const calls = [site.call('t', { who: 'Ada' }), first.arrived.then(() => site.call('t', { who: 'Bo' }))];
      await until(() => site.window.navigator.modelContextTesting.getToolCalls().length === 2);
      site.$('webmcp-form-tool').disabled = true;
      first.release(json({ message: 'Saved' }));
      expect((await Promise.all(calls)).map(({ status }) => status)).to.eql(['ok', 'cancelled']);
      expect(site.posts).to.have.length(1);
    });
  });
}

describe('a form whose page sends each change', () => {
  const filters = `<form><select name="tag"><option value=""><option>red<option>blue</select><select name="size"><option value=""><option>s<option>l</select></form>`;
  /** The answer replaces the form with a blank one. */
  const app = `document.addEventListener('change', async ({ target }) => {
    const { message } = await (await fetch('/save', { method: 'POST', body: target.name + '=' + target.value })).json();
    document.forms[0].outerHTML = ${JSON.stringify(filters)};
    out.textContent = message;
  });`;
  const open = (attributes) =>
    openSite(filters + out + toolFor(attributes), {
      app,
      routes: { '/save': ({ body }) => json({ message: `Set ${body}` }) },
    });
  const bodiesOf = async (site) => (await settled(site), site.posts.map(({ body }) => body));

  it('gets each change once, also when the form is redrawn, and no undo', async () => {
    const site = await open();
    expect((await site.call('t', { size: 'l', tag: 'red' })).status).to.equal('ok');
    expect(await bodiesOf(site)).to.eql(['tag=red', 'size=l']);
  });

  it('gets nothing if one option is bad', async () => {
    const site = await open();
    const { status, fields } = await site.call('t', { tag: 'red', size: 'xl' });
    expect([status, fields[0].name, await bodiesOf(site)]).to.eql(['invalid', 'size', []]);
  });

  for (const [button, status, bodies] of [
    ['send', 'ok', ['tag=red']],
    ['decline', 'cancelled', []],
  ]) {
    it(`is not touched before the person presses ${button}`, async () => {
      const site = await open('');
      const outcome = site.call('t', { tag: 'red' });
      const notice = await noticeOf(site, 'proposed');
      expect([notice.querySelector('[part=text]').textContent, await bodiesOf(site)]).to.eql([
        'tag: red',
        [],
      ]);
      await site.click(notice.querySelector(`[part~=${button}]`));
      expect([(await outcome).status, await bodiesOf(site)]).to.eql([status, bodies]);
    });
  }
});

describe('a click', () => {
  it("sends a consequential GET form once, and keeps its token out of the answer's address", async () => {
    const html = `<form action="/act">${fields}<button id="go">Go</button></form>${action('click="#go" consequential')}`;
    const site = await openSite(html, { routes: { '/act': layout('<p class="success">Done</p>') } });
    const first = await site.callOnce('t');
    const outcome = await site.follow(first);
    await settled(site);
    expect([outcome.status, site.requests.length]).to.eql(['ok', 1]);
    expect(JSON.stringify([first, outcome])).to.not.contain(TOKEN);
  });

  const polls = {
    'an interval': `setInterval(poll, 150);`,
    'a chain of timers that posts': `const again = () => poll({ method: 'POST' }).then(() => setTimeout(again, 20)); again();`,
  };
  for (const [kind, start] of Object.entries(polls)) {
    it(`is not ok for a dead button on a page that polls by ${kind}, and does not say that something was sent`, async () => {
      const app = `const poll = (init) => fetch('/news', init).then((r) => r.json()).then(({ n }) => (out.textContent = n)); ${start}`;
      let n = 0;
      const site = await openSite(`<button id="go">Go</button>${out}${action('click="#go"')}`, {
        app,
        routes: { '/news': () => json({ n: `News ${n++}` }) },
      });
      await until(() => n > 1);
      const { status, text } = await site.call('t');
      expect(status).to.equal('sent');
      expect(text)
        .to.contain('No request was seen to leave the page')
        .and.not.match(/went out|[{}]/);
    });
  }
});

describe("a page's confirm()", () => {
  const asking = `${formWith().replace('<form', `<form onsubmit="return confirm('Delete 12 files?')"`)}`;
  const routes = { '/save': layout('<p class="success">Deleted</p>') };

  it('goes to the agent under autosubmit, which can agree only once it has seen the question', async () => {
    const site = await openSite(asking + toolFor(), { routes });
    const { status, text } = await site.call('t', { who: 'Ada', answer_yes: true });
    expect([status, site.posts]).to.eql(['invalid', []]);
    expect(text).to.contain('Delete 12 files?').and.contain('answer_yes: true');
    expect((await site.call('t', { who: 'Ada', answer_yes: true })).status).to.equal('ok');
    expect(site.posts.map(({ body }) => body)).to.eql(['who=Ada']);
  });

  it('goes to the person who presses, and the form waits on if they say no', async () => {
    const site = await openSite(asking + toolFor(''), {
      routes,
      app: 'window.answers = [false, true]; window.confirm = () => answers.shift();',
    });
    const outcome = site.call('t', { who: 'Ada' });
    await noticeOf(site, 'filled');
    await site.click('#go');
    await until(
      () => site.window.answers.length === 1 && site.$('webmcp-form-tool').matches(':state(waiting)'),
    );
    expect(site.posts).to.eql([]);
    await site.click('#go');
    expect([(await outcome).status, site.posts.length]).to.eql(['ok', 1]);
  });
});

describe('an answer longer than max-length', () => {
  it('is held to it in text and data, and continued without a second request', async () => {
    const rows = Array.from({ length: 200 }, (_, id) => ({ id, name: `Row ${id}` }));
    const site = await openSite(action('src="/save" method="POST" max-length="500"'), {
      routes: { '/save': json(rows) },
    });
    const parts = [await site.call('t')];
    for (let offset; (offset = /with offset (\d+)/.exec(parts.at(-1).text)?.[1]);) {
      parts.push(await site.call('read_more', { offset: Number(offset) }));
    }
    expect(parts.flatMap(({ data }) => data)).to.eql(rows);
    expect(Math.max(...parts.map(({ data }) => JSON.stringify(data).length))).to.be.below(550);
    expect(site.posts).to.have.length(1);
  });

  it('leaves out data that cannot be split', async () => {
    const site = await openSite(action('src="/save" max-length="500"'), {
      routes: { '/save': json({ big: 'word '.repeat(9000) }) },
    });
    const outcome = await site.call('t');
    expect(outcome).to.include({ status: 'ok', truncated: true }).and.not.have.property('data');
    expect(JSON.stringify(outcome).length).to.be.below(800);
  });
});
