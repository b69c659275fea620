import { expect } from '@open-wc/testing';
import { json } from '../../support/site.js';
import { answerDialog, dialogOf, openWholeSite, ownTools } from '../../support/whole-site.js';

const routes = { '/act': json({ success: true }) };
const acting = (label, id = label) =>
  `<button type="button" onclick="fetch('/act?id=${id}', {method: 'POST'}).then(() => (out.textContent = 'Done: ${id}'))">${label}</button>`;
const open = (main, attributes, options) =>
  openWholeSite(`${main}<p id="out"></p>`, attributes, { routes, ...options });
const pressed = (site) => site.posts.map(({ query }) => query.id);
const press = (site, label) => site.call('press_button', { label });

describe('press_button', () => {
  it('asks the person, presses once, and says what changed', async () => {
    const site = await open(acting('Archive'));
    const declined = press(site, 'archive');
    expect((await dialogOf(site)).textContent).to.contain('Archive');
    await answerDialog(site, 'decline');
    expect([(await declined).status, pressed(site)]).to.deep.equal(['cancelled', []]);
    const allowed = press(site, '[Archive]');
    await answerDialog(site, 'allow');
    expect(await allowed).to.include({ status: 'ok', text: 'Done: Archive' });
    expect(pressed(site)).to.deep.equal(['Archive']);
  });

  it("presses unasked only inside autosubmit's selector, and never beside a card", async () => {
    const site = await open(
      `<div class="cart">${acting('Add')}<form><input autocomplete="cc-number">${acting('Pay')}</form></div>${acting('Wipe')}`,
      'autosubmit=".cart"',
    );
    await press(site, 'Add');
    for (const label of ['Pay', 'Wipe']) {
      const call = press(site, label);
      await answerDialog(site, 'decline');
      await call;
    }
    expect(pressed(site)).to.deep.equal(['Add']);
  });

  it('presses nothing for a label that is unknown, partial or ambiguous, and says which would do', async () => {
    const row = (tea) => `<li><h3>${tea}</h3>${acting('Remove', tea)}</li>`;
    const site = await open(
      `<ul>${row('Assam')}${row('Sencha')}</ul>${acting('Delete account')}`,
      'autosubmit',
    );
    expect((await press(site, 'Delete')).text).to.contain('"Remove", "Delete account"');
    expect((await press(site, 'Remove')).text).to.contain('"Remove: Assam", "Remove: Sencha"');
    await press(site, 'Remove: Sencha');
    site.$('li:last-child').remove();
    expect((await press(site, 'Remove: Sencha')).status).to.equal('invalid');
    await press(site, 'Remove: Assam');
    expect(pressed(site)).to.deep.equal(['Sencha', 'Assam']);
  });

  it('opens a menu whose button is known only by its class', async () => {
    const site = await open(
      `<span><span class="more-trigger" onclick="this.nextSibling.hidden = false">Actions</span><div hidden>${acting('Archive')}</div></span>`,
      'autosubmit',
    );
    expect((await site.call('read_page')).text).to.contain('In the menu [Actions]: [Archive]');
    await press(site, 'Archive');
    expect(pressed(site)).to.deep.equal(['Archive']);
  });

  it("takes a row's link that carries data to post for a button, whose icon may repeat its words", async () => {
    const row = (tea) =>
      `<tr><td>${tea}<td><a href="/act" data-post="id=${tea}"><img alt="Remove"> Remove</a>`;
    const app = `document.querySelector('table').onclick = (event) => {
      event.preventDefault();
      fetch('/act?' + event.target.closest('a').dataset.post, { method: 'POST' });
    };`;
    const site = await open(
      `<form method="post"><table>${row('Assam')}${row('Sencha')}</table><button>Remove</button></form>`,
      'autosubmit',
      { app },
    );
    expect((await site.call('read_page')).text).to.match(/Sencha[ |]+\[Remove\](?!\()/);
    expect((await press(site, 'Remove')).text).to.contain('"Remove: Assam", "Remove: Sencha"');
    await press(site, 'Remove: Sencha');
    expect(pressed(site)).to.deep.equal(['Sencha']);
  });

  it('takes two links that send the same request for one button', async () => {
    const link =
      '<p><a href="/act" data-method="delete" onclick="fetch(`${href}?id=1`, {method: `POST`}); return false">Delete</a></p>';
    const site = await open(`${link}<h2>Sencha</h2>${link}`, 'autosubmit');
    await press(site, 'Delete');
    expect(pressed(site)).to.deep.equal(['1']);
  });

  it('tells namesakes apart by the words beside them, and a row by its first cell of words', async () => {
    const part = (name) => `<div>${acting('Add', name)}<p>${name}</p></div>`;
    const row = (id, tea) =>
      `<tr><td><a href="/edit">Edit</a><td>${acting('Drop')}<td>${id}<td>${tea}<td>Tin`;
    const site = await open(
      `<div><h2>Kettle</h2>${part('Steps')}</div><div><div><h2>Reports</h2>${part('Watchers')}</div></div>
      <table>${row(1, 'Assam')}${row(2, 'Sencha')}</table>`,
      'autosubmit',
    );
    site.$('main h2').parentElement.insertAdjacentHTML('beforeend', part('Links'));
    expect((await press(site, 'Add')).text).to.contain('"Add: Steps", "Add: Links", "Add: Watchers"');
    expect((await press(site, 'Drop')).text).to.contain('"Drop: Assam", "Drop: Sencha"');
    await press(site, 'Add: Links');
    expect(pressed(site)).to.deep.equal(['Links']);
  });

  it('presses nothing if the row has become another while the person was asked', async () => {
    const site = await open(
      `<ul><li><h3>Assam</h3>${acting('Remove')}<li><h3>Sencha</h3>${acting('Remove')}</ul>`,
    );
    const call = press(site, 'Remove: Assam');
    await dialogOf(site);
    site.$('h3').textContent = 'Oolong';
    await answerDialog(site, 'allow');
    expect([(await call).status, pressed(site)]).to.deep.equal(['cancelled', []]);
  });

  it("refuses a form's button, the author's, and one that is excluded, disabled or hidden", async () => {
    const site = await open(
      `<form method="post" action="/act"><input name="a"><button>Subscribe</button></form><p id="own">${acting('Refund')}</p><p class="no">${acting('Wipe')}</p>
      <fieldset disabled>${acting('Later')}</fieldset><p hidden>${acting('Trap')}</p>
      <webmcp-tool name="refund" description="Refunds" click="#own button"></webmcp-tool>`,
      'autosubmit exclude=".no"',
    );
    const reasons = {
      Subscribe: 'call subscribe',
      Refund: 'call refund',
      Wipe: 'must be one of',
      Later: 'disabled',
      Trap: 'must be one of',
    };
    for (const [label, reason] of Object.entries(reasons)) {
      expect((await press(site, label)).text, label).to.contain(reason);
    }
    expect(site.posts).to.deep.equal([]);
  });

  it('presses a link that Turbo sends as a DELETE, which open_page does not do by itself', async () => {
    const site = await open('<a href="/act" data-turbo-method="delete">Destroy</a>', 'autosubmit', {
      app: "import '@hotwired/turbo';",
    });
    expect((await site.call('read_page')).text).to.equal('[Destroy]');
    expect((await site.call('open_page', { url: '/act' })).text).to.contain('call press_button');
    expect(site.requests).to.deep.equal([]);
    await press(site, 'Destroy');
    expect(site.posts).to.have.length(1);
  });

  const menus = {
    'a details element': `<details><summary>More</summary>${acting('Archive')}</details>`,
    'a menu that works by CSS alone': `<style>input:not(:checked)~div{visibility:hidden}</style><input type="checkbox" role="button" aria-haspopup="true"><label>More</label><div>${acting('Archive')}</div>`,
    'a popover': `<button popovertarget="m">More</button><div id="m" popover>${acting('Archive')}</div>`,
    'a dropdown that is its own button': `<div class="dropdown" onclick="this.lastChild.hidden = false">More<div class="menu" hidden>${acting('Archive')}</div></div>`,
    'a menu that opens after a delay': `<button aria-expanded="false" onclick="setTimeout(() => (this.nextSibling.hidden = false), 80)">More</button><ul hidden><li>${acting('Archive')}</ul>`,
  };
  for (const [title, html] of Object.entries(menus)) {
    it(`opens ${title} first`, async () => {
      const site = await open(html, 'autosubmit');
      expect((await press(site, 'Archive')).text).to.equal('Done: Archive');
      expect(pressed(site)).to.deep.equal(['Archive']);
    });
  }

  it('looks into menus that React draws only while they are open', async () => {
    const app = `import { useState } from 'react'; import { createRoot } from 'react-dom/client'; import { createPortal } from 'react-dom';
      function Row({ tea }) {
        const [open, setOpen] = useState(false);
        const archive = () => fetch('/act?id=' + tea, { method: 'POST' }).then(() => setOpen(false));
        return <li><h3>{tea}</h3><button aria-haspopup="menu" aria-expanded={open} onPointerDown={() => setOpen(!open)}>More</button>
          {open && createPortal(<div role="menu" onKeyDown={() => setOpen(false)}><div role="menuitem" onClick={archive}>Archive</div></div>, document.body)}</li>;
      }
      createRoot(document.querySelector('ul')).render([<Row key="a" tea="Assam" />, <Row key="s" tea="Sencha" />]);`;
    const site = await open('<ul></ul>', 'autosubmit', { app });
    expect((await press(site, 'Archive')).text).to.contain('"Archive: Assam", "Archive: Sencha"');
    expect(site.$('[role=menu]')).to.equal(null);
    await press(site, 'Archive: Sencha');
    expect(pressed(site)).to.deep.equal(['Sencha']);
  });

  it("offers a dialog's form once a button has opened it", async () => {
    const site = await open(
      '<button onclick="box.showModal()">Rename</button><dialog id="box"><h2>Rename list</h2><form method="post"><input name="to"><button>Save</button></form></dialog>',
      'autosubmit',
    );
    expect(await ownTools(site)).to.deep.equal([]);
    const { text, tools } = await press(site, 'Rename');
    expect([text.includes('Rename list'), tools[0].name]).to.deep.equal([true, 'rename_list']);
  });
});
