import { expect } from '@open-wc/testing';
import { heldAnswer, input, noticeOf, openForm, post } from '../../support/forms.js';
import { json, layout, redirect, until } from '../../support/site.js';

const form = post(input('Email', 'user[email]'));
const search = '<form action="/find"><input name="q"></form>';

async function answeredWith(answer, options = {}) {
  const site = await openForm(options.html ?? form, {
    ...options,
    routes: { '/submit': answer, ...options.routes },
  });
  const outcome = await site.call('t', { user_email: 'a@example.test' });
  expect(site.posts).to.have.length(1);
  return outcome;
}

describe('the outcome of a request that we send', () => {
  it('is the main content, without furniture, hidden text, scripts or their effects', async () => {
    const page = layout(
      `<h1>Two hits</h1><a href="tea">Green tea</a><p hidden>Secret</p><p class="gone">Unseen</p><img src="/pixel" alt=""><script src="/run.js"></script>
      <script type="application/ld+json">{"@type":"ItemList"}</script>`,
      '<style>.gone{display:none}</style>',
    );
    const site = await openForm(search, { routes: { '/find': page } });
    const outcome = await site.call('t', { q: 'tea' });
    expect(outcome).to.deep.include({
      status: 'ok',
      httpStatus: 200,
      url: `${location.origin}/find?q=tea`,
      data: [{ '@type': 'ItemList' }],
    });
    expect(outcome.text).to.match(/^# Two hits\s+\[Green tea\]\(\S*tea\)$/);
    await noticeOf(site, 'ok');
    expect(site.requests.map(({ path }) => path)).to.eql(['/find']);
  });

  const refusals = {
    Rails: [
      '<div id="error_explanation"><ul><li>Email is taken</li></ul></div>',
      '<div class="field_with_errors"><input name="user[email]"></div>',
    ],
    Django: ['', '<div><ul class="errorlist"><li>Email is taken</li></ul><input name="user[email]"></div>'],
    Laravel: [
      '',
      '<div><input name="user[email]" class="is-invalid"><span class="invalid-feedback">Email is taken</span></div>',
    ],
    'Laravel with Tailwind': [
      '',
      '<input name="user[email]"><ul class="text-sm text-red-600"><li>Email is taken</li></ul>',
    ],
    'ASP.NET': [
      '',
      '<div><input name="user[email]" class="input-validation-error"><span class="field-validation-error">Email is taken</span></div>',
    ],
    WordPress: ['<div class="wp-die-message"><p>Email is taken</p></div>', ''],
    'GOV.UK': [
      '',
      '<div class="govuk-form-group--error"><p id="e" class="govuk-error-message">Email is taken</p><input name="user[email]" aria-describedby="e"></div>',
    ],
    ARIA: [
      '',
      '<input name="user[email]" aria-invalid="true" aria-errormessage="e"><p id="e">Email is taken</p>',
    ],
  };
  for (const [framework, [summary, fields]] of Object.entries(refusals)) {
    it(`is rejected for the error marks of ${framework} under HTTP 200`, async () => {
      const outcome = await answeredWith(layout(summary + post(fields)), {
        head: '<style>.invalid-feedback{display:none}.is-invalid~.invalid-feedback{display:block}</style>',
      });
      expect(outcome.status).to.equal('rejected');
      expect(outcome.text.match(/Email is taken/g)).to.have.length(1);
      if (!/Rails|Django|Tailwind|WordPress/.test(framework)) {
        expect(outcome.fields).to.eql([{ name: 'user_email', message: 'Email is taken' }]);
      }
    });
  }

  const latin1 = (text) => ({ base64: btoa(text) });
  const answers = {
    'a redirect': [redirect('/done'), 'ok', 'Saved as order 77'],
    'a redirect by <meta>': [
      '<meta http-equiv="Refresh" content="0; URL=/done">One moment',
      'ok',
      'One moment',
    ],
    'a redirect back with errors': [redirect('/again'), 'rejected', 'Try another'],
    'a redirect to a sign-in page': [redirect('/login'), 'sent', 'Sign in first'],
    'a redirect with a message outside the main content': [redirect('/flash'), 'ok', 'Thanks for joining'],
    'a page with no verdict': [
      layout('<p role="alert">We will see</p>'),
      'sent',
      /We will see[^]*Do not repeat/,
    ],
    'empty or hidden error boxes': [
      layout('<ul class="errorlist"></ul><div class="alert-danger" hidden>Oops</div><p>Thanks</p>'),
      'sent',
      'Thanks',
    ],
    'red text that is no error': [
      layout(
        `Thanks${post('<span class="text-danger">*</span>')}<form action="/close"><p class="text-danger">Cannot be undone</p></form>`,
      ),
      'sent',
      'Thanks',
    ],
    'HTTP 500': [{ status: 500, body: layout('Database is down') }, 'rejected', 'Database is down'],
    'HTTP 403 with no body': [{ status: 403 }, 'rejected', 'HTTP 403'],
    'HTTP 204': [{ status: 204 }, 'ok', 'HTTP 204'],
    JSON: [json({ id: 7 }), 'ok', '{"id":7}'],
    'JSON that refuses': [json({ success: false, data: 'No stock' }), 'rejected', 'No stock'],
    'JSON with HTTP 422': [json({ errors: { email: ['Taken'] } }, 422), 'rejected', 'Taken'],
    'plain text': [
      { headers: { 'content-type': 'text/plain' }, body: '<b>Queued</b>' },
      'sent',
      '<b>Queued</b>',
    ],
    'a charset in the header': [
      { headers: { 'content-type': 'text/html; charset=ISO-8859-1' }, ...latin1('<p>Re\xe7u</p>') },
      'sent',
      'Reçu',
    ],
    'a charset in the page': [
      {
        headers: { 'content-type': 'text/html' },
        ...latin1('<meta charset="shift_jis"><p>\x93\xfa\x96\x7b</p>'),
      },
      'sent',
      '日本',
    ],
    'a download': [
      {
        headers: { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="report.csv"' },
        body: 'a,b',
      },
      'ok',
      /"report.csv"[^]*a,b/,
    ],
    'an answer over the limit': [{ body: 'x'.repeat(10_000_001) }, 'sent', 'limit of 10 MB'],
  };
  const routes = {
    '/again': layout('<div class="alert alert-danger">Try another</div>'),
    '/login': layout('Sign in first'),
    '/flash': '<p class="notice">Thanks for joining</p><main>Home</main>',
  };
  for (const [kind, [answer, status, text]] of Object.entries(answers)) {
    it(`is ${status} for ${kind}`, async () => {
      const outcome = await answeredWith(answer, { routes });
      expect(outcome.status, outcome.text).to.equal(status);
      expect(outcome.text)[text instanceof RegExp ? 'match' : 'contain'](text);
    });
  }

  it('does not take an error box inside a hit for a refusal', async () => {
    const site = await openForm(search, {
      routes: { '/find': layout('<article><div class="alert-danger">A sample alert</div></article>') },
    });
    expect(await site.call('t', { q: 'alert' })).to.include({ status: 'ok' });
  });

  it('ignores an error mark that the page had before', async () => {
    const banner = '<div class="alert-danger">Closed on Monday</div>';
    expect(
      await answeredWith(redirect('/thanks'), {
        html: banner + form,
        routes: { '/thanks': layout(`${banner}Thanks`) },
      }),
    ).to.include({
      status: 'ok',
    });
  });

  it("follows the author's result, error and max-length", async () => {
    const tool = 'autosubmit stay result=".good" error=".bad" max-length="50"';
    expect(await answeredWith(layout('<p>Other</p><p class="good">Booked</p>'), { tool })).to.include({
      status: 'ok',
      text: 'Booked',
    });
    expect(await answeredWith(layout('<p class="bad">Full</p>'), { tool })).to.include({
      status: 'rejected',
      text: 'Full',
    });
    expect((await answeredWith(layout(`<p class="good">${'word '.repeat(99)}</p>`), { tool })).text).to.match(
      /^(word ){8,10}\s*\[Cut at/,
    );
    expect(
      (await answeredWith(layout('<table class="good"><tr><th>A<th>B<tr><td>1<td>2</table>'), { tool })).data,
    ).to.eql([{ A: '1', B: '2' }]);
  });

  it('is what changed, when a long page comes back with an addition', async () => {
    const article = Array.from({ length: 300 }, (_, i) => `<p>Paragraph ${i} of the article.</p>`).join('');
    const outcome = await answeredWith(redirect('/article'), {
      html: article + form,
      routes: { '/article': layout(`${article}<p>Your comment awaits moderation.</p>${form}`) },
    });
    expect(outcome)
      .to.have.property('text')
      .that.matches(/^Your comment awaits moderation.\n\nIt went out once/);
  });

  it("holds none of the form's secrets", async () => {
    const html =
      '<form action="/find"><input type="hidden" name="_token" value="t0k3n-t0k3n"><input name="q"><input type="password" name="pw" value="open sesame"></form>';
    const site = await openForm(html, {
      routes: {
        '/find': ({ query }) =>
          layout(`You typed ${query.pw}. <a href="/next?_token=${query._token}">Next</a>`),
      },
    });
    const outcome = await site.call('t', { q: 'x' });
    expect(outcome.text).to.contain('You typed');
    expect(JSON.stringify(outcome)).to.not.match(/sesame|t0k3n/);
  });

  it('is sent, and not repeated, when the connection drops', async () => {
    const site = await openForm(form, { routes: { '/submit': { drop: true } } });
    expect((await site.call('t', {})).text).to.match(/(No answer came|could not be read)[^]*Do not repeat/);
    expect(site.posts).to.have.length(1);
  });

  it('is sent when time runs out after the request has left', async () => {
    expect(await answeredWith(heldAnswer().route, { tool: 'autosubmit timeout="1.5"' })).to.include({
      status: 'sent',
    });
  });

  it('is sent for a redirect to another site', async () => {
    const site = await openForm(form, { routes: { '/submit': () => redirect(`${site.otherOrigin}/done`) } });
    expect(await site.call('t', {})).to.include({ status: 'sent' });
    expect(site.posts).to.have.length(1);
  });

  it('is ok for a dialog form, which closes its dialog and sends nothing', async () => {
    const site = await openForm(
      '<dialog><form method="dialog"><button value="yes">Yes</button><button value="no">No</button></form></dialog>',
    );
    expect(await site.call('t', { submit_button: 'No' })).to.include({ status: 'ok' });
    expect([site.$('dialog').open, site.$('dialog').returnValue, site.requests]).to.eql([false, 'no', []]);
  });

  it('works under a strict CSP with Trusted Types, with hostile text as text', async () => {
    const headers = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
    const hostile = '&lt;img src=x onerror=alert(1)&gt;';
    const site = await openForm(post(input(hostile, 'a')), {
      headers,
      routes: { '/submit': { status: 400, body: layout(`${hostile}<script>alert(1)</script>`) } },
    });
    expect((await site.call('t', { a: '"><script>' })).text).to.contain('img src=x');
    const notice = await noticeOf(site, 'rejected');
    expect(notice.textContent).to.contain('<img src=x onerror=alert(1)>');
    expect([notice.querySelector('img'), site.problems]).to.eql([null, []]);
  });
});

describe('a form with stay', () => {
  it('shows a refusal by the form, keeps the values, and uses the new token next time', async () => {
    const withToken = (token) =>
      post(`<input type="hidden" name="csrf" value="${token}"><input name="a"><input name="b">`);
    const site = await openForm(withToken('first'), {
      tool: 'autosubmit stay text-rejected="Abgelehnt"',
      routes: { '/submit': { status: 422, body: layout(`<p>Too late</p>${withToken('second')}`) } },
    });
    await site.call('t', { a: '1' });
    const notice = await noticeOf(site, 'rejected');
    expect(notice.textContent).to.contain('Abgelehnt').and.contain('Too late');
    await site.click(notice.querySelector('button'));
    expect(site.$('webmcp-notice')).to.equal(null);
    await site.call('t', { b: '2' });
    expect(site.posts.map(({ body }) => body)).to.eql(['csrf=first&a=1&b=', 'csrf=second&a=1&b=2']);
  });

  it("gives a link to the result, and the person's draft back when the agent's text replaced it", async () => {
    const site = await openForm(form);
    await site.click('input');
    await site.type('draft');
    await site.call('t', { user_email: 'agent' });
    expect((await noticeOf(site, 'ok')).querySelector('a').href).to.equal(`${location.origin}/done`);
    expect([site.$('input').value, site.posts[0].body]).to.eql(['draft', 'user%5Bemail%5D=agent']);
  });

  for (const target of ['_self', '_blank']) {
    it(`is left to the browser if its action is on another origin, with target ${target}`, async () => {
      const site = await openForm(form);
      Object.assign(site.$('form'), { action: `${site.otherOrigin}/submit`, target });
      expect(await site.call('t', { user_email: 'a' })).to.include({ status: 'sent' });
      await until(() => site.requests.some(({ path }) => path === '/done'));
      expect(site.posts.map(({ body, headers }) => [body, headers['sec-fetch-mode']])).to.eql([
        ['user%5Bemail%5D=a', 'navigate'],
      ]);
    });
  }
});
