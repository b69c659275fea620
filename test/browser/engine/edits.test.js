// What earlier calls and the person have put in a form.
import { expect } from '@open-wc/testing';
import { formWith, settled, toolFor } from '../../support/engine.js';
import { heldAnswer, noticeOf, startWaiting } from '../../support/forms.js';
import { json, layout, openSite, redirect, until } from '../../support/site.js';

const bodiesOf = (site) => site.posts.map(({ body }) => body);
const app = `document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  await fetch('/save', { method: 'POST', body: new URLSearchParams(new FormData(event.target, event.submitter)) });
  out.textContent += '.';
};`;
const senders = {
  'a script': (html) =>
    openSite(`${html}<p id="out">Saved</p>${toolFor()}`, { app, routes: { '/save': json({}) } }),
  stay: (html) => openSite(html + toolFor('autosubmit stay'), { routes: { '/save': json({}) } }),
};

for (const [sender, open] of Object.entries(senders)) {
  describe(`a form that stays on the page, sent by ${sender}`, () => {
    it('keeps what a call saved in an edit form', async () => {
      const site = await open(
        formWith(
          '<input name="name" value="Old"><input name="mail" value="a"><input type="checkbox" name="on">',
        ),
      );
      for (const input of [{ name: 'New', on: true }, { mail: 'b' }]) await site.call('t', input);
      expect(bodiesOf(site)).to.eql(['name=New&mail=a&on=on', 'name=New&mail=b&on=on']);
    });

    it('keeps the text from a preview to Save', async () => {
      const site = await open(
        '<form method="post" action="/save"><textarea name="text"></textarea><button name="do" value="p">Preview</button><button name="do" value="s">Save</button></form>',
      );
      for (const input of [{ text: 'Hi', do: 'Preview' }, { do: 'Save' }]) await site.call('t', input);
      expect(bodiesOf(site)).to.eql(['text=Hi&do=p', 'text=Hi&do=s']);
    });

    it('does not send a message again unasked', async () => {
      const site = await open(
        formWith('<input name="from" value="Ada"><input name="topic"><textarea name="text"></textarea>'),
      );
      await site.call('t', { text: 'First' });
      const { status, fields } = await site.call('t', { topic: 'Second' });
      expect([status, fields.map(({ name }) => name), site.posts.length]).to.eql(['invalid', ['text'], 1]);
      await site.call('t', { topic: 'Second', text: '' });
      expect(bodiesOf(site)[1]).to.equal('from=Ada&topic=Second&text=');
    });
  });
}

describe('the person', () => {
  const form = formWith('<label>Note <input name="note"></label>');
  const routes = { '/save': redirect('/done'), '/done': layout('Saved') };
  const typeInto = async (site, selector, text) => (await site.click(selector), site.type(text));

  for (const [where, selector] of [
    ['another form', 'textarea'],
    ['the field that the agent writes', 'input'],
  ]) {
    it(`keeps the tab, and a draft in ${where}`, async () => {
      const site = await openSite(`${form}<label>Review <textarea></textarea></label>${toolFor()}`, {
        routes,
      });
      await typeInto(site, selector, 'draft');
      const { status, text } = await site.call('t', { note: 'agent' });
      await settled(site);
      expect([status, site.posts, site.$(selector).value]).to.eql(['cancelled', [], 'draft']);
      expect(text).to.contain('text that the person has typed');
    });
  }

  it('gets a draft back on Decline, with what they typed after the fill', async () => {
    const site = await openSite(form + toolFor(''), { routes });
    await typeInto(site, 'input', 'draft');
    const { outcome, notice } = await startWaiting(site, { note: 'agent' });
    await site.press('End');
    await site.type(' more');
    await site.click(notice.querySelector('[part~=decline]'));
    await outcome;
    expect([site.$('input').value, site.document.activeElement.name]).to.eql(['draft more', 'note']);
  });

  it('keeps each key that they type while a call begins', async () => {
    const site = await openSite(form + toolFor(''), { routes });
    await typeInto(site, 'input', 'a');
    const outcome = site.call('t', { note: 'agent' });
    await until(() => site.window.navigator.modelContextTesting.getToolCalls().length);
    await site.type('bcd');
    expect(site.$('input').value).to.equal('abcd');
    await noticeOf(site, 'filled');
    await site.press('Escape');
    expect([(await outcome).status, site.$('input').value]).to.eql(['cancelled', 'abcd']);
  });

  it('is told when the wait expires, and the values change only if they press Undo', async () => {
    const site = await openSite(form + toolFor('timeout="2"'), { routes });
    expect((await site.call('t', { note: 'agent' })).status).to.equal('cancelled');
    const notice = await noticeOf(site, 'expired');
    expect(site.$('input').value).to.equal('agent');
    await site.click(notice.querySelector('[part~=undo]'));
    await until(() => site.$('input').value === '');
  });

  it('finds the notice right above a form that the element wraps', async () => {
    const site = await openSite(`<webmcp-form-tool name="t" description="Test">${form}</webmcp-form-tool>`);
    await startWaiting(site, { note: 'agent' });
    expect(site.$('webmcp-notice').nextElementSibling.localName).to.equal('form');
  });

  it('sees the notice clear of a fixed header', async () => {
    const page = `<div style="position:fixed;inset:0 0 auto;height:120px;background:#333"></div><div style="height:3000px"></div>${form}<div style="height:3000px"></div>`;
    const site = await openSite(page + toolFor(''), { routes });
    site.window.scrollTo(0, 6000);
    await startWaiting(site, { note: 'agent' });
    const { top, bottom } = site.$('webmcp-notice').getBoundingClientRect();
    expect([top >= 120, bottom <= site.window.innerHeight]).to.eql([true, true]);
  });

  const endings = {
    'a refusal': [
      { status: 422, body: layout('<h1>No</h1><ul><li><a href="/x"><b>Too</b> rude</a></li></ul>') },
      'rejected',
      'No\n• Too rude',
    ],
    'a lost connection': [{ drop: true }, 'unsure', /answer/],
  };
  for (const [ending, [answer, heading, words]] of Object.entries(endings)) {
    it(`sees that a send is under way, then ${ending} in plain words, and keeps the values`, async () => {
      const held = heldAnswer();
      const other = '<webmcp-tool name="never" description="Test" src="/never"></webmcp-tool>';
      const site = await openSite(form + toolFor('stay') + other, {
        routes: { '/save': held.route, '/never': heldAnswer().route },
      });
      site.call('never');
      await startWaiting(site, { note: 'agent' });
      await site.click('#go');
      await noticeOf(site, 'sending');
      held.release(answer);
      const shown = (await noticeOf(site, heading)).querySelector('[part=text]').textContent;
      expect(shown)[words instanceof RegExp ? 'match' : 'equal'](words);
      expect(site.$('input').value).to.equal('agent');
    });
  }

  it('is told how a call went after Allow', async () => {
    const site = await openSite(
      '<webmcp-tool name="t" description="Test" src="/save" method="POST"></webmcp-tool>',
      {
        routes: { '/save': json({ error: { code: 'E1', message: 'Card declined' } }, 402) },
      },
    );
    const outcome = site.call('t');
    await site.click(await until(() => site.$('webmcp-confirm')?.shadowRoot.querySelector('[part~=allow]')));
    await outcome;
    expect((await noticeOf(site, 'rejected')).querySelector('[part=text]').textContent).to.equal(
      'Card declined',
    );
    await site.press('Escape');
    expect(site.$('webmcp-notice')).to.equal(null);
  });
});
