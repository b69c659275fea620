import { expect } from '@open-wc/testing';
import { json, layout, nextEvent, openSite, redirect, until } from '../../support/site.js';

const pressing = (html, attributes = 'click="#go"', options = {}) =>
  openSite(
    `${html}<webmcp-tool name="press" description="Presses" autorun ${attributes}></webmcp-tool>`,
    options,
  );
const list = (...names) =>
  `<ul>${names.map((name) => `<li><h3>${name}</h3><button onclick="out.append('Removed ${name}.'); parentNode.remove()">Remove</button>`).join('')}</ul><p id="out"></p>`;

describe('<webmcp-tool click>', () => {
  it('fires the events of a real press once, and reports only what changed', async () => {
    const site = await pressing('<p>Old text</p><button id="go">Go</button><p id="out"></p>');
    const seen = [];
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      site.$('#go').addEventListener(type, () => seen.push(type));
    }
    site
      .$('#go')
      .addEventListener('click', () =>
        site.window.setTimeout(() => site.$('#out').append('One in the basket'), 100),
      );
    const { text } = await site.call('press');
    expect(seen).to.deep.equal(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']);
    expect(text).to.contain('One in the basket').and.not.contain('Old text');
  });

  it("waits for the page's request and takes its verdict", async () => {
    const html = `<button id="go" onclick="fetch('/like', {method: 'POST'}).then((r) => r.json()).then((j) => out.replaceChildren(j.note))">Like</button><p id="out"></p>`;
    const answers = [json({ note: 'Liked' }), json({ note: 'Only once' }, 409)];
    const site = await pressing(html, 'click="#go"', { routes: { '/like': () => answers.shift() } });
    expect(await site.call('press')).to.include({ status: 'ok', text: 'Liked' });
    expect(await site.call('press')).to.include({ status: 'rejected', text: 'Only once', httpStatus: 409 });
    expect(site.posts).to.have.length(2);
  });

  it('takes a changed `result` as success', async () => {
    const site = await pressing(
      '<button id="go" onclick="out.textContent++">+</button><p id="out">1</p>',
      'click="#go" result="#out"',
    );
    expect(await site.call('press')).to.include({ status: 'ok', text: '2' });
  });

  it('reports the new state of a toggle', async () => {
    const site = await pressing('<label id="go"><input type="checkbox"> Gift wrap</label>');
    expect((await site.call('press')).text).to.match(/^It is now checked/);
  });

  const openers = {
    'a popover':
      '<button id="go" popovertarget="more">More</button><div id="more" popover>Ships on Monday</div>',
    details: '<details><summary id="go">More</summary>Ships on Monday</details>',
    'a dialog':
      '<button id="go" onclick="more.showModal()">More</button><dialog id="more">Ships on Monday</dialog>',
    'a panel, by a class on its ancestor':
      '<style>div p{display:none}.open p{display:block}</style><div><button id="go" onclick="parentNode.className=`open`">More</button><p>Ships on Monday</p></div>',
  };
  for (const [title, html] of Object.entries(openers)) {
    it(`reports what it reveals in ${title}`, async () => {
      expect((await (await pressing(html)).call('press')).text).to.contain('Ships on Monday');
    });
  }

  it("submits a button's form once, and returns the answer", async () => {
    const routes = { 'POST /empty': redirect('/basket'), '/basket': layout('<p>Your basket is empty</p>') };
    const site = await pressing(
      '<form method="post" action="/empty"><button name="all" value="1"><span id="go">Empty</span></button></form>',
      'click="#go"',
      { routes },
    );
    expect(await site.call('press')).to.include({ status: 'ok', text: 'Your basket is empty' });
    expect(site.posts.map(({ body }) => body)).to.deep.equal(['all=1']);
  });

  it('gets its answer out when a link navigates', async () => {
    const site = await pressing('<a id="go" href="/next">Next</a>', 'click="#go"', {
      routes: { '/next': layout('Page two') },
      mcp: true,
    });
    const client = await site.mcp();
    const arrived = nextEvent(site.frame, 'load');
    const { structuredContent, isError } = await client.callTool({ name: 'press', arguments: {} });
    expect(isError).to.equal(undefined);
    expect(structuredContent.url).to.equal(`${location.origin}/next`);
    await arrived;
    expect(site.requests.map(({ path }) => path)).to.deep.equal(['/next']);
  });

  describe('refuses, with the reason, a target that is', () => {
    const cases = {
      disabled: ['<button id="go" disabled title="Sold out">Buy</button>', '"Buy" is disabled: Sold out'],
      'disabled for ARIA': [
        '<a id="go" href="/x" aria-disabled="true" aria-describedby="why">Buy</a><p id="why">Sign in first</p>',
        '"Buy" is disabled: Sign in first',
      ],
      'in a disabled fieldset': [
        '<fieldset disabled><button><b id="go">Buy</b></button></fieldset>',
        '"Buy" is disabled',
      ],
      hidden: ['<div hidden><button id="go">Buy</button></div>', '"Buy" is hidden'],
      inert: ['<div inert><button id="go">Buy</button></div>', 'behind a dialog'],
      'behind a modal dialog': [
        '<button id="go">Buy</button><dialog></dialog><script>document.querySelector("dialog").showModal()</script>',
        'behind a dialog',
      ],
    };
    for (const [title, [html, reason]] of Object.entries(cases)) {
      it(title, async () => {
        const site = await pressing(html);
        let presses = 0;
        site.$('#go').addEventListener('pointerdown', () => presses++);
        const { status, fields } = await site.call('press');
        expect([status, presses]).to.deep.equal(['invalid', 0]);
        expect(fields[0].message).to.contain(reason);
      });
    }
  });

  it('presses a button that shows only under the pointer', async () => {
    const site = await pressing(
      '<style>li button{display:none} li:hover button{display:block}</style>' + list('Milk'),
      'click="li button"',
    );
    expect((await site.call('press')).text).to.contain('Removed Milk.');
  });

  describe('with several matches', () => {
    it('offers them as items, and presses the chosen one', async () => {
      const site = await pressing(list('Milk', 'Tea', 'Jam'), 'click="li button"');
      const schema = await site.schema('press');
      expect([schema.properties.item.enum, schema.required]).to.deep.equal([
        ['Milk', 'Tea', 'Jam'],
        ['item'],
      ]);
      expect((await site.call('press')).fields[0].message).to.contain('"Milk", "Tea", "Jam"');
      expect((await site.call('press', { item: ' tea' })).text).to.contain('Removed Tea.');
      await until(async () => (await site.schema('press')).properties.item.enum.join() === 'Milk,Jam');
    });

    it('follows labels that change while the buttons stay', async () => {
      const site = await pressing(list('Milk', 'Tea'), 'click="li button"');
      await site.tool('press');
      site.$('h3').firstChild.data = 'Oat milk';
      await until(async () => (await site.schema('press')).properties.item.enum[0] === 'Oat milk');
    });

    it('never presses the last one in place of one that has gone', async () => {
      const site = await pressing(list('Tea', 'Tea pot'), 'click="li button"');
      await site.call('press', { item: 'Tea' });
      await until(async () => !(await site.schema('press')).required);
      expect((await site.call('press', { item: 'Tea' })).status).to.equal('invalid');
      expect((await site.call('press', { item: 'Tea pot' })).text).to.contain('Removed Tea pot.');
    });

    it('pools the elements of one name that a template repeats', async () => {
      const card = (name) =>
        `<article><h3>${name}</h3><button id="${name}">Add</button><webmcp-tool name="add" description="Adds" click="#${name}"></webmcp-tool></article>`;
      const site = await openSite(card('Milk') + card('Tea'));
      expect((await site.schema('add')).properties.item.enum).to.deep.equal(['Milk', 'Tea']);
      expect(site.problems).to.deep.equal([]);
    });
  });

  it('keeps the click() method, and takes a selector assigned to that property', async () => {
    const site = await pressing(
      '<button id="go">A</button><button id="other" onclick="this.after(\'Other pressed\')">B</button>',
    );
    const tool = site.$('webmcp-tool');
    tool.click = '#other';
    const clicked = nextEvent(tool, 'click');
    tool.click();
    await clicked;
    expect((await site.call('press')).text).to.contain('Other pressed');
  });
});
