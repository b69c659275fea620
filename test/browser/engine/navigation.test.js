import { expect } from '@open-wc/testing';
import { FIELD, formWith, openFlashing, settled, toolFor } from '../../support/engine.js';
import { heldAnswer, noticeOf } from '../../support/forms.js';
import { json, layout, library, nextEvent, openSite, redirect, until } from '../../support/site.js';

const done = layout('<p>Order 77 is placed</p>');
const open = (routes, html = formWith(), attributes = undefined) =>
  openSite(html + toolFor(attributes), { routes });
const requestsOf = (site) =>
  site.requests.map(({ method, url, headers }) => `${method} ${url} ${headers['sec-fetch-mode']}`);

describe('a call that takes the tab to another page', () => {
  it('answers with next, and last_outcome there gives the outcome and the one-time message, which the person sees too', async () => {
    const site = await openFlashing('<p class="notice success">Order 77 is placed</p>', { to: '/account' });
    const first = await site.callOnce('t', { who: 'Ada' });
    expect(first).to.include({ status: 'sent', next: 'last_outcome' });
    const outcome = await site.follow(first);
    expect(outcome).to.deep.include({ status: 'ok', url: `${location.origin}/account`, tools: [] });
    expect([outcome.text, site.$('main').textContent].every((text) => text.includes('Order 77'))).to.equal(
      true,
    );
    expect(requestsOf(site).slice(1)).to.eql(['POST /save navigate', 'GET /account navigate']);
    expect(await site.call('last_outcome')).to.eql(outcome);
  });

  it('answers a stock MCP client in the tab before the page goes', async () => {
    const site = await openSite(formWith() + toolFor(), {
      mcp: true,
      routes: { '/save': redirect('/done'), '/done': done },
    });
    const { structuredContent } = await (await site.mcp()).callTool({ name: 't', arguments: { who: 'Ada' } });
    expect(structuredContent).to.include({ status: 'sent', next: 'last_outcome' });
    expect((await site.follow(structuredContent)).status).to.equal('ok');
  });

  for (const [answer, message, status] of [
    [json({ id: 77 }), '<p>Order 77 is placed</p>', 'ok'],
    [{ status: 409 }, '<p>Order 77 is sold out</p>', 'rejected'],
  ]) {
    it(`is ${status} when a router takes the navigation over and sends the form itself`, async function () {
      if (!window.navigation) this.skip();
      const router = `<script>navigation.addEventListener('navigate', (event) => event.formData && event.intercept({
        async handler() {
          await fetch('/save', { method: 'POST', body: new URLSearchParams(event.formData) });
          document.forms[0].insertAdjacentHTML('afterend', '${message}');
        },
      }));</script>`;
      const site = await open({ '/save': answer }, formWith() + router);
      const outcome = await site.call('t', { who: 'Ada' });
      expect(outcome.status, outcome.text).to.equal(status);
      expect(outcome.text).to.contain('Order 77');
      expect(site.posts.map(({ body }) => body)).to.eql(['who=Ada']);
    });
  }

  it('answers before a form that the script makes takes the tab away, and sends that form once as it was', async function () {
    if (!window.navigation) this.skip();
    const script = `<script>
      addEventListener('beforeunload', () => (window.isGoing = true));
      addEventListener('formdata', ({ formData }) => formData.append('seen', '1'));
      document.forms[0].onsubmit = async (event) => {
        event.preventDefault();
        await fetch('/save', { method: 'POST', body: 'who=Ada' });
        const hop = Object.assign(document.createElement('form'), { method: 'post', action: '/hop' });
        hop.innerHTML = '<input name="action" value="/done?a&b"><input name="submit" value="é">';
        document.body.append(hop);
        HTMLFormElement.prototype.submit.call(hop);
        hop.elements[0].value = 'changed';
      };
    </script>`;
    const site = await open(
      { '/save': json({ ok: true }), '/hop': redirect('/done'), '/done': done },
      formWith() + script,
    );
    const page = site.window;
    const first = await site.callOnce('t', { who: 'Ada' });
    expect([first.next, page.isGoing]).to.eql(['last_outcome', undefined]);
    expect(await site.follow(first)).to.include({ status: 'ok', url: `${location.origin}/done` });
    expect(site.posts.map(({ body }) => body)).to.eql([
      'who=Ada',
      'action=%2Fdone%3Fa%26b&submit=%C3%A9&seen=1',
    ]);
  });

  it('gives the tools of the new page with their values, and no schema for one that is unchanged', async () => {
    const search =
      '<webmcp-form-tool name="find" description="Find"><form action="/find"><input name="q"></form></webmcp-form-tool>';
    const step = formWith(
      '<textarea name="note">One\n\n two</textarea><input type="password" name="pw" value="sesame12"><input type="checkbox" name="gift" checked>',
      '/finish',
    );
    const tool = toolFor().replace('main form', 'form[method]');
    const site = await openSite(search + formWith() + tool, {
      routes: { '/save': layout(search + step + tool), '/finish': redirect('/done'), '/done': done },
    });
    const { tools } = await site.call('t', { who: 'Ada' });
    const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    expect(byName.find).to.eql({ name: 'find', values: { q: '' } });
    expect(byName.t.values).to.eql({ note: 'One\n\n two', gift: true });
    expect(byName.t.inputSchema.properties).to.have.all.keys('note', 'gift');
    expect((await site.call('t', {})).status).to.equal('ok');
  });

  it('takes no call on the page that is being left, and no second press', async () => {
    const slow = heldAnswer();
    const site = await open({ '/save': slow.route });
    const first = await site.callOnce('t', { who: 'Ada' });
    await slow.arrived;
    expect(await site.callOnce('t', { who: 'Bo' })).to.include({ status: 'cancelled', leaving: true });
    expect(await site.callOnce('last_outcome')).to.include({ status: 'sent', next: 'last_outcome' });
    site.$('#go').click();
    slow.release(layout('<p class="success">Saved</p>'));
    expect((await site.follow(first)).status).to.equal('ok');
    expect(site.posts.map(({ body }) => body)).to.eql(['who=Ada']);
  });

  const lateWords = {
    'a request': `fetch('/hits').then((r) => r.json()).then(({ n }) => (out.textContent = n + ' hits'))`,
    'a timer': `setTimeout(() => (out.textContent = '2 hits'), 400)`,
  };
  for (const [how, script] of Object.entries(lateWords)) {
    it(`reads what the new page draws after ${how}`, async () => {
      const hits = () => new Promise((resolve) => setTimeout(resolve, 400, json({ n: 2 })));
      const site = await open(
        { '/find': layout(`<p id="out">No hits</p><script>${script}</script>`), '/hits': hits },
        '<form action="/find"><input name="who"></form>',
      );
      expect(await site.call('t', { who: 'Ada' })).to.include({ status: 'ok', text: '2 hits' });
    });
  }

  const hops = {
    script: '<script>location.replace("/done")</script>',
    '<meta>': '<meta http-equiv="refresh" content="0; url=/done">',
  };
  for (const [how, markup] of Object.entries(hops)) {
    it(`follows a page that moves on by ${how}`, async () => {
      const site = await open({ '/save': layout(`One moment${markup}`), '/done': done });
      const { status, text } = await site.call('t', { who: 'Ada' });
      expect(text).to.contain('Order 77');
      expect(status).to.equal('ok');
    });
  }

  it('keeps the fragment of a redirect, and the method of a 307', async () => {
    const site = await open({
      '/save': { status: 307, headers: { location: '/second' } },
      'POST /second': redirect('/done#order-77'),
      '/done': done,
    });
    expect((await site.call('t', { who: 'Ada' })).url).to.equal(`${location.origin}/done#order-77`);
    expect(site.posts.map(({ path, body }) => `${path} ${body}`)).to.eql([
      '/save who=Ada',
      '/second who=Ada',
    ]);
  });

  it('takes the person to a checkout on another site', async () => {
    const site = await open({ '/save': () => redirect(`${site.otherOrigin}/pay`), '/pay': 'Pay here' });
    expect((await site.callOnce('t', { who: 'Ada' })).status).to.equal('sent');
    await until(() => site.requests.length === 2);
    expect(requestsOf(site)).to.eql(['POST /save navigate', 'GET /pay navigate']);
  });

  it('is sent within seconds for a 204, says so, and takes calls again', async () => {
    const site = await open({ '/save': { status: 204 } });
    const outcome = await site.call('t', { who: 'Ada' });
    expect(outcome).to.include({ status: 'sent', stayed: true }).and.not.have.property('next');
    expect(outcome.text).to.contain('204');
    expect(sessionStorage['webmcp-elements:call']).to.equal(undefined);
    expect((await site.callOnce('t', { who: 'Bo' })).status).to.equal('sent');
    await until(() => site.posts.length === 2);
  });

  it('keeps no secret across the navigation, and still masks one that the new page repeats', async () => {
    const slow = heldAnswer();
    const site = await open(
      { '/save': slow.route },
      formWith(`${FIELD}<input type="password" name="pw" value="open sesame 9">`),
    );
    const first = await site.callOnce('t', { who: 'Ada' });
    await slow.arrived;
    expect(sessionStorage['webmcp-elements:call'])
      .to.contain('"t"')
      .and.not.match(/sesame|Ada/);
    slow.release(layout('You typed open sesame 9.'));
    expect((await site.follow(first)).text).to.match(/^You typed \[hidden\]\./);
  });

  it('is used once: a reload has no last_outcome', async () => {
    const site = await openFlashing('<p class="success">Saved</p>');
    await site.call('t', { who: 'Ada' });
    await Promise.all([nextEvent(site.frame, 'load'), site.window.location.reload()]);
    await site.tool('t');
    expect((await site.tools()).map(({ name }) => name)).to.eql(['t']);
  });

  it('does not take a page that the person went to for its answer', async () => {
    const site = await open(
      { '/save': heldAnswer().route, '/other': layout('<p class="success">Welcome</p>') },
      `${formWith()}<a id="away" href="/other">Away</a>`,
    );
    const first = await site.callOnce('t', { who: 'Ada' });
    await until(() => site.posts.length);
    await site.click('#away');
    const { status, text } = await site.follow(first);
    expect([status, /may not be its answer/.test(text)]).to.eql(['sent', true]);
  });

  it('ends a form that waits for the person when the tab moves', async () => {
    const link =
      '<a id="away" href="/done">Away</a><webmcp-tool name="away" description="Test" click="#away" autorun></webmcp-tool>';
    const site = await open({ '/done': done }, formWith() + link, '');
    const waiting = site.callOnce('t', { who: 'Ada' });
    await noticeOf(site, 'filled');
    const [first, outcome] = await Promise.all([waiting, site.call('away')]);
    expect([first.status, outcome.status, site.posts]).to.eql(['cancelled', 'ok', []]);
  });

  it("runs the page's formdata listeners once, and sends what they leave", async () => {
    const app = `let count = 0; document.forms[0].onformdata = ({ formData }) => formData.append('count', ++count);
      document.forms[0].onsubmit = ({ target }) => void setTimeout(() => target.reset());`;
    const site = await openSite(
      formWith(`${FIELD}<button hidden>x</button>`).replace(
        'id="go"',
        'name="do" value="1" formaction="/other"',
      ) + toolFor(),
      { app, routes: { '/other': done } },
    );
    await site.call('t', { who: 'Ada' });
    expect(site.posts.map(({ path, body }) => `${path} ${body}`)).to.eql(['/other who=Ada&do=1&count=1']);
  });

  it("obeys the site's form-action policy", async () => {
    const site = await openSite(formWith() + toolFor(), {
      headers: { 'content-security-policy': "form-action 'none'" },
    });
    const { status, text } = await site.call('t', { who: 'Ada' });
    await settled(site);
    expect([status, /Content-Security-Policy/.test(text), site.posts]).to.eql(['sent', true, []]);
  });

  it("reads a router's page in place, and gives its tools", async () => {
    const next = layout(
      `<h1>Step 2</h1>${formWith('<input name="city" value="Oslo">', '/finish')}${toolFor()}`,
      library,
    );
    const site = await openSite(formWith() + toolFor(), {
      app: `import '@hotwired/turbo';`,
      routes: { '/save': redirect('/two'), '/two': next },
    });
    const outcome = await site.callOnce('t', { who: 'Ada' });
    expect(outcome).to.include({ status: 'ok', url: `${location.origin}/two` });
    expect(outcome.tools.map(({ values }) => values)).to.eql([{ city: 'Oslo' }]);
  });
});
