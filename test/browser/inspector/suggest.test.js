import { expect } from '@open-wc/testing';
import { inspect } from '../../support/inspector.js';
import { until } from '../../support/site.js';

describe("the inspector's Suggest", () => {
  const suggested = (panel) => [...panel.root.querySelectorAll('pre')].map(({ textContent }) => textContent);

  /** Pastes every suggestion into the page, and gives the new elements once each has a tool. */
  async function pasteAll(site, panel, count) {
    await panel.click('Suggest');
    await until(() => suggested(panel).length === count);
    const pasted = site.document.body.appendChild(site.document.createElement('div'));
    pasted.innerHTML = suggested(panel).join('');
    await panel.shows('Nothing to suggest');
    expect(site.problems).to.deep.equal([]);
    return [...pasted.children];
  }

  it('proposes markup that works when pasted, whatever the form', async () => {
    const { site, panel } = await inspect(
      `
      <form role="search" action="/s"><input name="q"></form>
      <form role="search" action="/s"><input name="q"></form>
      <form id="1 &quot;odd&quot;>" method="POST" aria-label='Say "hi" & <wave>'><input name="hi"></form>
      <form method="post" action="/a?session=abc"><input name="id"><input name="action"><input name="elements"><input name="parentNode"><button>Größe ändern</button></form>
      <div class="twin"><form id="same" method="post"><textarea name="t"></textarea><button>送信</button></form></div>
      <div class="twin"><form id="same" method="post"><textarea name="t"></textarea><button>送信</button></form></div>
      <form method="post"><h2>A heading that goes on and on for far too long</h2><input name="long"></form>`,
      { tools: [{ name: 'search' }] },
    );
    const forms = [...site.document.forms];
    const elements = await pasteAll(site, panel, 5);
    const matchesOf = (element) => [...site.document.querySelectorAll(element.getAttribute('for'))];
    const reached = elements.flatMap(matchesOf).map((form) => forms.indexOf(form));
    expect(reached).to.have.members([...forms.keys()]);
    expect(elements.map(({ description }) => description).join()).to.include('& <wave>');
    for (const element of elements) {
      expect(element.outerHTML).to.not.include('session');
      expect((await site.tool(element.name)).description).to.equal(element.description);
    }
  });

  it('proposes autosubmit for a search only', async () => {
    const { site, panel } = await inspect(
      `<form id="find" role="search" action="/s"><input name="q"></form>
      <form action="#"><input name="amount"><button>Pay now</button></form>
      <form action="/account"><input name="reason"><button>Delete my account</button></form>`,
      { routes: { '/s': ({ query }) => `<main>Found ${query.q}</main>` } },
    );
    const unasked = (await pasteAll(site, panel, 3)).filter((element) => element.hasAttribute('autosubmit'));
    expect(unasked.map((element) => element.getAttribute('for'))).to.deep.equal(['#find']);
  });

  it('lists tables and buttons, and makes one listing of three cards', async () => {
    const card = (tea) => `<li><h3>${tea}</h3><form method="post" action="/cart">
      <input type="hidden" name="tea" value="${tea}"><button>Add to cart</button></form></li>`;
    const { site, panel } = await inspect(`<h2>Opening hours</h2>
      <table><tr><th>Day</th><th>Open</th></tr><tr><td>Saturday</td><td>9 to 13</td></tr></table>
      <button onclick="this.after('Refreshed')">Refresh stock</button>
      <ul>${['Sencha', 'Assam', 'Oolong'].map(card).join('')}</ul>`);
    const elements = await pasteAll(site, panel, 3);
    expect(elements.map(({ name }) => name)).to.have.members([
      'add_to_cart',
      'read_opening_hours',
      'refresh_stock',
    ]);
    expect((await site.schema('add_to_cart')).properties.item.enum).to.deep.equal([
      'Sencha',
      'Assam',
      'Oolong',
    ]);
    expect((await site.call('read_opening_hours')).text).to.include('9 to 13');
  });

  it('finds forms that come later or sit in shadow roots, and skips those that need no tool', async () => {
    const { site, panel } =
      await inspect(`<div id="shell"></div><form id="f"><input name="q"></form><form></form><form method="dialog"><button>OK</button></form>
      <webmcp-form-tool name="has_tool" description="Has one" for="#f"></webmcp-form-tool>`);
    await panel.click('has_tool', 'Suggest');
    await panel.shows('Nothing to suggest');
    const shell = site.document.createElement('div');
    shell.attachShadow({ mode: 'open' }).innerHTML =
      '<form method="post"><input name="email"><button>Subscribe</button></form>';
    site.$('#shell').append(shell);
    await pasteAll(site, panel, 1);
    expect((await site.schema('subscribe')).properties).to.have.keys('email');
  });

  it('copies the markup, or selects it where there is no clipboard', async () => {
    const { site, panel } = await inspect('<form id="contact" method="post"><input name="a"></form>');
    const copied = [];
    site.window.navigator.clipboard.writeText = async (text) => copied.push(text);
    await panel.click('Suggest', 'Copy markup for contact');
    expect(copied).to.deep.equal(suggested(panel));
    Object.defineProperty(site.window.navigator, 'clipboard', { value: undefined });
    await panel.click('Copy markup for contact');
    await until(() => panel.root.textContent.includes('copy it with the keyboard'));
    expect(String(site.window.getSelection())).to.include('<webmcp-form-tool name="contact"');
  });
});
