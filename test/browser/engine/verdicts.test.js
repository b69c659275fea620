import { expect } from '@open-wc/testing';
import { formWith, openFlashing, openScripted, toolFor } from '../../support/engine.js';
import { json, layout, openSite, redirect } from '../../support/site.js';

async function expectStatus(site, status, words = '') {
  const outcome = await site.call('t', { who: 'Ada' });
  expect(outcome.status, outcome.text).to.equal(status);
  expect(outcome.text).to.contain(words);
  return outcome;
}

describe('the verdict after a redirect', () => {
  const messages = {
    'a bare alert': ['<p class="alert">Something is off</p>', 'sent'],
    'an alert role': ['<div role="alert">Something is off</div>', 'sent'],
    'red text': ['<p style="color:#c00">Something is off</p>', 'sent'],
    'a notice on red': [
      '<p class="notice" style="background:oklch(.94 .03 20)">Something is off</p>',
      'sent',
    ],
    'unmarked words of failure': ['<p>Something could not be kept.</p>', 'sent'],
    'such words in another language': ['<p>Something konnte nicht verarbeitet werden.</p>', 'sent'],
    'an unmarked red box with a heading': [
      '<div style="background:#fef2f2"><h3>Something is off</h3></div>',
      'sent',
    ],
    'an unmarked amber box': ['<div style="background:#fff3cd">Something is off</div>', 'sent'],
    "a script's alert": [
      `<script>alert = () => {};</script><script>alert('Something is off');</script>`,
      'sent',
    ],
    'a notice that says it is done': ['<p class="messages--status">Something has been created.</p>', 'ok'],
    'green words that say so': ['<p style="color:green">Something wurde gespeichert</p>', 'ok'],
    'a success above a danger zone': [
      '<p class="success">Something is new</p><div class="danger-zone">Deleting is for good.</div>',
      'ok',
    ],
    'an error class of no known framework': [
      '<div class="x-Notice--isError">Something is off</div>',
      'rejected',
    ],
    'an error in a layout table': [
      '<table><colgroup></colgroup><tr><td><span id="lblStatus" class="error">Something is off</span></table>',
      'rejected',
    ],
    'an error in a data attribute': ['<div data-variant="destructive">Something is off</div>', 'rejected'],
    'a warning in a list of messages': [
      '<ul class="messagelist"><li class="warning">Something is off</li></ul>',
      'sent',
    ],
    'an error beside a success': [
      '<p class="success">Saved</p><p class="notice-error">Something is off</p>',
      'rejected',
    ],
    'a notice in the words of a failure': [
      '<p class="notice">We could not save this. Something is off</p>',
      'sent',
    ],
    'a success': ['<div class="alert alert-success">Something is new</div>', 'ok'],
    'a green notice': ['<p class="notice" style="color:green">Something is new</p>', 'ok'],
    'a green notice with red in its code and in a part that is folded away': [
      '<div class="notice" style="color:green">Something is new <code><b style="color:red">1</b></code><p style="display:none;color:red">2</p></div>',
      'ok',
    ],
    'a success that quotes a title': [
      '<p class="success">Something called “Error handling” was saved</p>',
      'ok',
    ],
  };
  for (const [kind, [flash, status]] of Object.entries(messages)) {
    for (const to of ['/page', '/account']) {
      it(`is ${status} for ${kind} on ${to === '/page' ? 'the same form' : 'another page'}`, async () =>
        void (await expectStatus(await openFlashing(flash, { to }), status, 'Something')));
    }
  }

  const harmless = {
    nothing: '',
    'the sent value in a heading, and words of failure in what follows':
      '<h2>Ada #7</h2><p>It failed again.</p>',
    'words of failure in a list of records': '<ul><li>Error handling</li></ul><a href="/x">Failed jobs</a>',
    'the states of records': `<table><thead><tr><th>Job<tbody><tr class="error"><td>Import 7</table>
      <ul><li>Build 1 <span class="status failed">failed</span></ul><p>Paid <b class="amount negative">-9 EUR</b>`,
    'an error boundary around its content': '<div id="error-boundary">Order 77 is on its way</div>',
    'a farewell and a caution': '<p class="success">Sorry to see you go. This cannot be undone.</p>',
    'advice in case of a failure':
      '<p>If you get no mail, try again.</p><p style="color:red">* required fields</p>',
    'a plain notice': '<p class="notice">Welcome back</p>',
    "a widget's hint for screen readers":
      '<span class="visually-hidden" role="status" aria-live="assertive">Type a letter for results</span>',
    'red prices, badges and buttons':
      '<b style="color:red">€ 9</b><span class="badge badge-danger">Sold out</span><a class="btn-danger" href="/x" style="color:red">Delete my account</a>',
    'hidden errors and utility classes':
      '<p class="error" hidden>Oops</p><p class="invalid:border-red-500 no-errors">Hello</p>',
  };
  for (const [kind, flash] of Object.entries(harmless)) {
    it(`is ok for another page with ${kind}`, async () =>
      void (await expectStatus(await openFlashing(flash, { to: '/account' }), 'ok')));
  }

  const returns = {
    'nothing new': ['', 'sent'],
    'a message that cannot be classed': ['<p class="notice">Hm</p>', 'sent'],
    'a notice that someone else has saved': ['<p class="notice">It was updated by another user</p>', 'sent'],
    'unmarked words around the value': ['<p>The name <b>Ada</b> is reserved</p>', 'sent'],
    'the value as a new entry': ['<ul><li>Ada <button>Remove</button></li></ul>', 'ok'],
  };
  for (const [kind, [flash, status]] of Object.entries(returns)) {
    it(`is ${status} for the same form with ${kind}`, async () =>
      void (await expectStatus(await openFlashing(flash), status)));
  }

  for (const [tone, status] of [
    ['error', 'rejected'],
    ['success', 'ok'],
  ]) {
    it(`is ${status} each time for the same ${tone}`, async () => {
      const site = await openFlashing(`<p class="${tone}">As before</p>`);
      for (let round = 0; round < 2; round++) await expectStatus(site, status, 'As before');
    });
  }

  it('does not quote a part of a message that is folded away', async () => {
    const site = await openFlashing('<div class="success">Saved<p style="display:none">Details</p></div>');
    expect((await expectStatus(site, 'ok', 'Saved')).text).to.not.contain('Details');
  });

  it('looks past a banner that every page has', async () => {
    const banner = '<div class="alert-danger">Closed on Monday</div>';
    await expectStatus(await openFlashing('', { to: '/account', banner }), 'ok');
    await expectStatus(await openFlashing('<p class="success">Saved</p>', { banner }), 'ok');
  });

  it('is rejected for a link that acts and leads to an error', async () => {
    const link =
      '<a id="go" href="/remove">Remove</a><webmcp-tool name="t" description="Test" click="#go" autorun></webmcp-tool>';
    const routes = { '/remove': redirect('/list'), '/list': layout('<p class="flash-error">In use</p>') };
    await expectStatus(await openSite(link, { routes }), 'rejected', 'In use');
  });

  it('is sent if result does not match', async () => {
    await expectStatus(
      await openFlashing('<p class="success">Saved</p>', {
        to: '/account',
        attributes: 'autosubmit result=".thanks"',
      }),
      'sent',
    );
  });

  it('is sent for a sign-in form, whatever its address', async () => {
    const signIn = layout(
      '<form method="post"><input name="email"><input type="password" name="password"><button>Go</button></form>',
    );
    await expectStatus(
      await openSite(formWith() + toolFor(), {
        routes: { '/save': redirect('/session/new'), '/session/new': signIn },
      }),
      'sent',
      'sign in',
    );
  });

  const detours = {
    'an error in its address': ['/account?error=quota', '<h1>Your account</h1>'],
    'an error in its fragment': ['/account#error=denied', '<h1>Your account</h1>'],
    'the address of an error page': ['/shop/error.html', '<h1>Call us</h1>'],
    'a failure as its heading': ['/r/5', '<h1>Payment failed</h1>'],
    'a lack of permission': ['/r/5', '<p>You are not authorized to do this.</p>'],
    'a test for robots': ['/r/5', '<h1>Verify you are human</h1>'],
    'a form for a one-time code': ['/r/5', formWith('<input name="c" autocomplete="one-time-code">')],
    'a sign-in without a password': ['/r/5', `<h1>Sign in</h1>${formWith('<input type="email" name="m">')}`],
  };
  for (const [kind, [to, main]] of Object.entries(detours)) {
    it(`is sent for a page with ${kind}`, async () => {
      const routes = { '/save': redirect(to), [to.split(/[?#]/)[0]]: layout(main) };
      await expectStatus(await openSite(formWith() + toolFor(), { routes }), 'sent');
    });
  }

  it('waits for a timer that another has set', async () => {
    const show = `document.body.insertAdjacentHTML('beforeend', '<p class="error">Taken</p>')`;
    const script = `<script>setTimeout(() => setTimeout(() => ${show}, 300), 400)</script>`;
    await expectStatus(await openFlashing(script, { to: '/account' }), 'rejected', 'Taken');
  });

  it('is ok for a page that repeats sent words of failure', async () => {
    const site = await openFlashing((who) => `<h2>New: ${who} (open)</h2>`, { to: '/account' });
    expect(await site.call('t', { who: 'Error on save' })).to.include({ status: 'ok' });
  });

  const places = {
    'in its row':
      '<div><ul class="errorlist"><li>Taken</li></ul><input name="user[who]"></div><div><input name="b"></div>',
    'in a list before it':
      '<p><input name="b"></p><ul class="errorlist"><li>Taken</li></ul><p><input name="user[who]"></p>',
    'in a summary, while its label is marked':
      '<ul class="errors"><li>Town is odd<li>Name is taken</ul><div><label for="a" class="error">Name *</label><input id="a" name="user[who]"></div><input name="b">',
    'after it': '<input name="user[who]"><span style="color:red">Taken</span><input name="b">',
  };
  for (const [where, fields] of Object.entries(places)) {
    it(`names the field of an error that stands ${where}`, async () => {
      const site = await openSite(formWith('<input name="user[who]"><input name="b">') + toolFor(), {
        routes: { '/save': layout(formWith(fields)) },
      });
      expect(await site.call('t', {})).to.deep.include({
        status: 'rejected',
        fields: [{ name: 'user_who', message: where.includes('summary') ? 'Name is taken' : 'Taken' }],
      });
    });
  }
});

describe("the verdict on a script's request with HTTP 200", () => {
  const answers = [
    [{ status: 'mail_failed' }, 'rejected'],
    [{ type: 'error' }, 'rejected'],
    [{ data: { order: null }, errors: [{ message: 'No' }] }, 'rejected'],
    [{ data: { createOrder: { userErrors: [{ message: 'No' }] } } }, 'rejected'],
    [{ result: { success: false } }, 'rejected'],
    [[{ error: { code: 3 } }], 'rejected'],
    [{ code: 500, msg: '?', data: null }, 'rejected'],
    [{ errno: 3, errmsg: 'quota' }, 'rejected'],
    [{ code: 1002, msg: '?' }, 'sent'],
    [{ saved: false }, 'sent'],
    [{ status: 0, info: 'Quota' }, 'sent'],
    [{ code: 1, msg: 'success' }, 'ok'],
    [{ violations: [{ message: 'No' }] }, 'rejected'],
    [{ id: 7, type: 'error' }, 'sent'],
    [false, 'sent'],
    [{ message: 'This coupon has expired' }, 'sent'],
    [{ errcode: 0, errmsg: 'ok' }, 'ok'],
    [{ code: 200, msg: '?' }, 'ok'],
    [{ id: 7, code: 404, sent: false }, 'ok'],
    [{ id: 7, status: 'declined' }, 'sent'],
    [{ id: 7, error: null, errors: [], status: 'cancelled' }, 'ok'],
    [{ status: 'mail_sent', invalid_fields: [], jobs: [{ status: 'failed' }] }, 'ok'],
  ];
  for (const [answer, status] of answers) {
    it(`is ${status} for ${JSON.stringify(answer)}`, async () =>
      void (await expectStatus(await openScripted(json(answer), `out.textContent = 'Hm';`), status, 'Hm')));
  }

  const toast = (colour) =>
    `<div><i style="display:inline-block;width:9px;height:9px;background:${colour}"></i><div role="status">Seat 4A</div></div>`;
  const shown = {
    'a toast with a red icon': [toast('#ff4b4b'), 'sent'],
    'a toast with a green icon': [toast('#61d345'), 'ok'],
    'a toast that is typed as an error': ['<li data-type="error">Seat 4A</li>', 'rejected'],
    'unmarked words of failure': ['Sorry, seat 4A is taken', 'sent'],
    'an alert that says it is saved': ['<p role="alert">Seat 4A saved</p>', 'ok'],
  };
  for (const [kind, [html, status]] of Object.entries(shown)) {
    it(`is ${status} for ${kind}`, async () =>
      void (await expectStatus(
        await openScripted(json({ code: 17 }), `out.innerHTML = ${JSON.stringify(html)};`),
        status,
        '4A',
      )));
  }

  it('is not ok when the page leaves the error of the call before on show', async () => {
    const site = await openScripted(json({}), `out.innerHTML ||= '<p class="error">Taken</p>';`);
    await expectStatus(site, 'rejected');
    await expectStatus(site, 'sent', 'Taken');
  });

  it('is rejected when the script is refused and then moves on', async () => {
    const site = await openScripted(json({ success: false }), `location.reload();`);
    await expectStatus(site, 'rejected');
  });

  it('is not ok when the page shows an error and then moves on', async () => {
    const site = await openScripted(
      json({}),
      `out.innerHTML = '<p class="error">Taken</p>'; location.reload();`,
    );
    await expectStatus(site, 'sent', 'Taken');
  });

  it("is rejected when the page reports the refusal in the browser's bubble", async () => {
    const site = await openScripted(json({}), `form.who.setCustomValidity('Taken'); form.reportValidity();`);
    expect((await expectStatus(site, 'rejected')).fields).to.eql([{ name: 'who', message: 'Taken' }]);
  });

  it('waits out a short timer after words that give no verdict', async () => {
    const later = `setTimeout(() => (out.innerHTML = '<p class="error">Taken</p>'), 500)`;
    await expectStatus(await openScripted(json({}), `out.textContent = 'Checking'; ${later};`), 'rejected');
  });

  it('is not ok when a router goes on to an error page', async () => {
    const route = `history.pushState(null, '', '/error'); out.textContent = 'Hm';`;
    await expectStatus(await openScripted(json({}), route), 'sent', 'names a failure');
  });

  it('is not ok when a later request of the action is refused', async () => {
    const site = await openScripted(
      json({ id: 7 }),
      `await fetch('/commit', { method: 'POST' }); out.textContent = 'Over';`,
    );
    await expectStatus(site, 'sent', 'HTTP 404');
  });

  it('is not ok when the request was redirected to a sign-in page', async () => {
    const app = `document.forms[0].onsubmit = (event) => { event.preventDefault(); fetch('/save', { method: 'POST' }); };`;
    const routes = { '/save': redirect('/login'), '/login': layout('Hello') };
    await expectStatus(await openSite(formWith() + toolFor(), { app, routes }), 'sent', 'sign in');
  });

  const asides = {
    'a statistic': `fetch('/api/event', { method: 'POST', body: '{"name":"Signup"}' })`,
    'a token': `fetch('/token')`,
  };
  for (const [aside, script] of Object.entries(asides)) {
    it(`is not ok when all that the form sent was ${aside}`, async () => {
      const app = `document.forms[0].onsubmit = (event) => { event.preventDefault(); ${script}; };`;
      const routes = { '/api/event': { status: 204 }, '/token': json({ token: 1 }) };
      const site = await openSite(formWith().replace('method="post"', '') + toolFor(), { app, routes });
      await expectStatus(site, 'sent');
      expect(site.requests).to.have.length(1);
    });
  }

  it('is not ok for respondWith while the form shows new errors', async () => {
    const app = `document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      event.respondWith(fetch('/save', { method: 'POST' }).then(() => { go.insertAdjacentHTML('beforebegin', '<p class="error">Taken</p>'); return 'Done'; }));
    };`;
    await expectStatus(
      await openSite(formWith() + toolFor(), { app, routes: { '/save': json({}) } }),
      'rejected',
      'Taken',
    );
  });
});
