import { expect } from '@open-wc/testing';
import { json, openSite, until } from '../../support/site.js';

const order = (
  attributes = '',
) => `<webmcp-tool name="order" label="Place an order" description="Orders tea" src="/orders" method="POST" ${attributes}>
  <webmcp-param name="note"></webmcp-param><webmcp-param name="password"></webmcp-param></webmcp-tool>`;
const routes = { '/orders': json({ id: 1 }, 201) };

const dialogOf = (site) => until(() => site.$('webmcp-confirm')?.shadowRoot.querySelector('dialog[open]'));
const answer = async (site, part) => site.click((await dialogOf(site)).querySelector(`[part~=${part}]`));

describe('confirmation', () => {
  it('holds a POST and its event until the person allows it, then gives the focus back', async () => {
    const site = await openSite(`<input id="draft">${order()}`, { routes });
    const tool = site.$('webmcp-tool');
    let events = 0;
    tool.addEventListener('webmcp-call', () => events++);
    site.$('#draft').focus();
    const call = site.call('order', { note: 'Two pots' });
    const dialog = await dialogOf(site);
    expect(dialog.textContent).to.contain('Place an order').and.contain('Orders tea').and.contain('Two pots');
    expect([events, site.posts.length, tool.matches(':state(waiting)')]).to.deep.equal([0, 0, true]);
    await answer(site, 'allow');
    expect((await call).status).to.equal('ok');
    expect([events, site.posts.length, tool.matches(':state(waiting)')]).to.deep.equal([1, 1, false]);
    expect([site.$('webmcp-confirm'), site.document.activeElement.id]).to.deep.equal([null, 'draft']);
  });

  const refusals = {
    'the person declines': (site) => answer(site, 'decline'),
    'the person presses Escape': (site) => site.press('Escape'),
    'the person, still typing, presses Enter': (site) => site.press('Enter'),
    'a page swap removes the dialog': (site) => site.$('webmcp-confirm').remove(),
    'the page withdraws the tool before the person allows it': (site) => {
      site.$('webmcp-tool').disabled = true;
      return answer(site, 'allow');
    },
    'a script presses Allow': async (site) => {
      const dialog = await dialogOf(site);
      dialog.querySelector('[part~=allow]').click();
      dialog
        .querySelector('[part~=allow]')
        .dispatchEvent(new site.window.PointerEvent('click', { detail: 1 }));
      dialog.close('allow');
    },
  };
  for (const [title, act] of Object.entries(refusals)) {
    it(`sends nothing if ${title}`, async () => {
      const site = await openSite(order(), { routes });
      const call = site.call('order');
      await dialogOf(site);
      await act(site);
      expect([(await call).status, site.posts, site.$('webmcp-confirm')]).to.deep.equal([
        'cancelled',
        [],
        null,
      ]);
    });
  }

  it('can be given from the keyboard', async () => {
    const site = await openSite(order(), { routes });
    const call = site.call('order');
    await dialogOf(site);
    await site.press('Tab');
    await site.press('Enter');
    expect((await call).status).to.equal('ok');
  });

  it('closes when time runs out', async () => {
    const site = await openSite(order('timeout="0.5"'), { routes });
    expect((await site.call('order')).text).to.contain('waiting for the person');
    await until(() => !site.$('webmcp-confirm'));
    expect(site.posts).to.deep.equal([]);
  });

  it('asks about one call at a time', async () => {
    const site = await openSite(order(), { routes });
    const first = site.call('order', { note: 'First' });
    await dialogOf(site);
    const second = site.call('order', { note: 'Second' });
    await answer(site, 'decline');
    expect((await first).status).to.equal('cancelled');
    expect((await dialogOf(site)).textContent).to.contain('Second');
    expect(site.document.querySelectorAll('webmcp-confirm')).to.have.length(1);
    await answer(site, 'allow');
    await second;
    expect(site.posts.map(({ body }) => body)).to.deep.equal(['{"note":"Second"}']);
  });

  it('is needed for a click, and with `confirm` for any tool, even one with `autorun`', async () => {
    const site = await openSite(`<button onclick="this.after('Pressed')">Go</button>
      <webmcp-tool name="press" description="Presses" click="button"></webmcp-tool>
      <webmcp-tool name="look" description="Reads" read="button" autorun confirm="Share this?"></webmcp-tool>`);
    const look = site.call('look');
    expect((await dialogOf(site)).textContent).to.contain('Share this?');
    // By keyboard: two quick clicks on one spot would be a double click, whose second half allows nothing.
    await site.press('Tab');
    await site.press('Enter');
    expect((await look).text).to.equal('[Go]');
    const press = site.call('press');
    await dialogOf(site);
    expect(site.$('main').textContent).not.to.contain('Pressed');
    await answer(site, 'allow');
    expect((await press).text).to.contain('Pressed');
  });

  it('is not asked about a call that cannot be made', async () => {
    const site = await openSite(
      `${order()}<button disabled>Go</button><webmcp-tool name="press" description="Presses" click="button"></webmcp-tool>`,
    );
    expect([
      (await site.call('order', { other: 1 })).status,
      (await site.call('press')).status,
    ]).to.deep.equal(['invalid', 'invalid']);
  });

  it('shows hostile arguments as text and hides secrets, under a strict CSP with Trusted Types', async () => {
    const headers = {
      'content-security-policy':
        "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'",
    };
    const site = await openSite(order(), { routes, headers });
    const call = site.call('order', {
      note: `<img src=x onerror=alert(1)>\u202Eevil${'\n'.repeat(500)}end`,
      password: 'hunter2',
    });
    const values = [...(await dialogOf(site)).querySelectorAll('dd')].map(({ textContent }) => textContent);
    expect(values).to.deep.equal(['<img src=x onerror=alert(1)>\\u{202e}evil … end', '••••••••']);
    await answer(site, 'allow');
    expect((await call).status).to.equal('ok');
    expect(site.problems).to.deep.equal([]);
  });

  it("speaks the page's language, and passes an accessibility check", async () => {
    const app = "import axe from 'axe-core'; window.axe = axe;";
    const site = await openSite(order('text-confirm-title="Darf ich?" text-allow="Ja" text-decline="Nein"'), {
      app,
    });
    const call = site.call('order', { note: 'Tee '.repeat(2000) });
    expect((await dialogOf(site)).textContent).to.match(/^Darf ich\?.*NeinJa$/);
    const { violations } = await site.window.axe.run(site.$('webmcp-confirm'), { iframes: false });
    expect([...violations].map(({ id }) => id)).to.deep.equal([]);
    await answer(site, 'decline');
    await call;
  });
});
