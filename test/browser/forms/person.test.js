import { expect } from '@open-wc/testing';
import { heldAnswer, input, noticeOf, openForm, post, startWaiting } from '../../support/forms.js';
import { json, nextEvent, redirect, until } from '../../support/site.js';

const form = post(input('Note', 'note') + input('Name', 'who'));
const tool = 'stay';

describe('a form that waits for the person', () => {
  it('is marked, sends nothing until they submit, and reports their edits', async () => {
    const site = await openForm(form, { tool });
    const { outcome, notice } = await startWaiting(site, { note: 'hello' });
    expect(notice.querySelector('[role=status]').textContent).to.contain('agent');
    expect([...site.document.querySelectorAll('[data-webmcp-filled]')].map(({ name }) => name)).to.eql([
      'note',
    ]);
    expect(site.$('webmcp-form-tool').matches(':state(waiting)')).to.equal(true);
    await site.click('[name=who]');
    await site.type('Ada');
    expect(site.posts).to.eql([]);
    await site.press('Enter');
    expect(await outcome).to.include({
      status: 'ok',
      text: 'Before submitting, the person set who to "Ada".\n\nSaved as order 77',
    });
    expect(site.posts.map(({ body }) => body)).to.eql(['note=hello&who=Ada']);
    expect(site.$('[data-webmcp-filled],webmcp-notice[status=filled],:state(waiting)')).to.equal(null);
  });

  const settings = {
    'a modal that its button opens': `<button type="button" data-bs-target="#m" onclick="m.hidden = false">Open</button><div id="m" hidden>${form}</div>`,
    "a table's rows":
      '<table><form method="post" action="/submit"><tr><td><input name="note"><td><input type="submit" id="go"></tr></form></table>',
  };
  for (const [where, html] of Object.entries(settings)) {
    it(`works among ${where}`, async () => {
      const site = await openForm(html, { tool });
      const { outcome } = await startWaiting(site, { note: 'hello' });
      await site.click('#go');
      expect([(await outcome).status, site.posts[0].body.split('&')[0]]).to.eql(['ok', 'note=hello']);
    });
  }

  it('passes axe', async () => {
    const site = await openForm(form, {
      tool,
      head: '<script src="/node_modules/axe-core/axe.min.js"></script>',
    });
    await startWaiting(site, { note: 'hello' });
    const { violations, passes } = await site.window.axe.run(site.$('webmcp-notice'));
    expect(violations.map(({ id }) => id)).to.eql([]);
    expect(passes.map(({ id }) => id)).to.include('button-name');
  });

  const endings = {
    'they decline': (site, { notice }) => site.click(notice.querySelector('[part~=decline]')),
    'they close its dialog': (site) => site.$('dialog').close(),
  };
  for (const [how, end] of Object.entries(endings)) {
    it(`is cancelled when ${how}, with their text given back`, async () => {
      const site = await openForm(`<dialog>${form}</dialog>`, { tool: '' });
      site.$('[name=note]').value = 'draft';
      const waiting = await startWaiting(site, { note: 'hello', who: 'Ada' });
      expect(site.$('dialog').open).to.equal(true);
      await end(site, waiting);
      expect((await waiting.outcome).status).to.equal('cancelled');
      await until(() => site.$('[name=note]').value === 'draft');
      expect([site.$('[name=who]').value, site.$('dialog').open, site.posts]).to.eql(['', false, []]);
    });
  }

  it('keeps what they typed meanwhile when they decline', async () => {
    const site = await openForm(form, { tool: 'text-decline="Ablehnen"' });
    const { outcome, notice } = await startWaiting(site, { note: 'hello' });
    await site.click('[name=note]');
    await site.press('End');
    await site.type(' there');
    expect(notice.querySelector('button').textContent).to.equal('Ablehnen');
    await site.click(notice.querySelector('button'));
    await outcome;
    expect(site.$('[name=note]').value).to.equal('hello there');
  });

  it('is cancelled when the form is replaced', async () => {
    const site = await openForm(form, { tool });
    const { outcome } = await startWaiting(site, { note: 'hello' });
    site.$('form').outerHTML = form;
    expect((await outcome).text).to.contain('went away');
  });

  it("leaves the person's own submit alone once the caller has aborted", async () => {
    const site = await openForm(form, { tool });
    const controller = new AbortController();
    const { outcome } = await startWaiting(site, { note: 'hello' }, { signal: controller.signal });
    controller.abort();
    await outcome.catch(() => {});
    await noticeOf(site, 'expired');
    let agentInvoked;
    site.$('form').addEventListener('submit', (event) => ({ agentInvoked } = event));
    await Promise.all([nextEvent(site.frame, 'load'), site.click('#go')]);
    expect([agentInvoked, site.posts.map(({ body, headers }) => [body, headers['sec-fetch-mode']])]).to.eql([
      false,
      [['note=hello&who=', 'navigate']],
    ]);
  });

  it('waits on while they supply a required secret, and keeps it from the agent', async () => {
    const site = await openForm(
      post(input('User', 'user') + input('Password', 'pw', 'type="password" required')),
      {
        tool,
        routes: { '/submit': ({ body }) => json({ body }) },
      },
    );
    const { outcome } = await startWaiting(site, { user: 'ada' });
    await site.click('#go');
    await site.click('[name=pw]');
    await site.type('sesame1');
    await site.click('#go');
    expect((await outcome).text).to.equal('{"body":"user=ada&pw=[hidden]"}');
    expect(site.posts.map(({ body }) => body)).to.eql(['user=ada&pw=sesame1']);
  });

  it('lets them pick the file', async () => {
    const site = await openForm(
      post('<input name="note"><input type="file" name="cv" required>', 'enctype="multipart/form-data"'),
      {
        tool,
      },
    );
    expect(await site.schema('t')).to.not.have.property('required');
    const { outcome } = await startWaiting(site, { note: 'hello' });
    const picked = new DataTransfer();
    picked.items.add(new site.window.File(['My life'], 'cv.txt'));
    site.$('[name=cv]').files = picked.files;
    await site.click('#go');
    expect((await outcome).text).to.contain('set cv to "cv.txt"');
    expect(site.posts[0].body).to.contain('My life');
  });

  it('returns what a listener passes to respondWith after a real click', async () => {
    const app = `document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(event.agentInvoked && 'Noted'); };`;
    const site = await openForm(form, { tool, app });
    const { outcome } = await startWaiting(site, { note: 'hello' });
    await site.click('#go');
    expect(await outcome).to.eql({ status: 'ok', text: 'Noted' });
  });

  it('sends once when they press twice', async () => {
    const answer = heldAnswer();
    const site = await openForm(form, { tool, routes: { '/submit': answer.route } });
    const { outcome } = await startWaiting(site, { note: 'hello' });
    await site.click('#go');
    await site.click('#go');
    answer.release(redirect('/done'));
    expect([(await outcome).status, site.posts.length]).to.eql(['ok', 1]);
  });

  it('offers a Send button where the form has none', async () => {
    const site = await openForm(
      '<form method="post" action="/submit"><select name="s" onchange="this.form.submit()"><option>a<option>b</select></form>',
      { tool },
    );
    const { outcome, notice } = await startWaiting(site, { s: 'b' });
    expect(site.posts).to.eql([]);
    await site.click(notice.querySelector('[part~=send]'));
    expect([(await outcome).status, site.posts[0].body]).to.eql(['ok', 's=b']);
  });
});
