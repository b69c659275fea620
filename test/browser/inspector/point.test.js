import { expect } from '@open-wc/testing';
import { inspect } from '../../support/inspector.js';
import { layout, library, nextEvent, redirect, until } from '../../support/site.js';

const hours = `<h2>Opening hours</h2>
  <table><tr><th>Day</th><th>Open</th></tr><tr><td id="cell">Saturday</td><td>9 to 13</td></tr></table>`;
const markupIn = (panel) => panel.root.querySelector('[aria-label="markup of the new tool"]').textContent;
const valueOf = async (panel, name) => (await panel.control(name)).value;

async function pointAt(site, panel, target) {
  await panel.click('Suggest', 'Point to make a tool');
  await panel.part('bar');
  await site.click(target);
  await panel.shows('New tool');
}

/** Does what an author does last: pastes the markup into the template, and loads the page again. */
async function publish(panel, main, options) {
  const markup = markupIn(panel);
  return (await inspect(`${main}${markup}`, { ...options, tag: '' })).site;
}

describe('pointing in the inspector', () => {
  it('takes an author from a bare table to a working tool', async () => {
    const { site, panel } = await inspect(hours);
    await pointAt(site, panel, '#cell');
    expect(panel.focused).to.equal('Name');
    expect(await valueOf(panel, 'Name')).to.equal('read_opening_hours');
    await panel.fill({ Name: 'hours', Description: 'When we are "open" & <why>' });
    expect(await panel.run()).to.match(/ok.*Saturday.*9 to 13/);
    const published = await publish(panel, hours);
    expect((await published.tool('hours')).description).to.equal('When we are "open" & <why>');
    expect((await published.call('hours')).data).to.deep.equal([{ Day: 'Saturday', Open: '9 to 13' }]);
    expect(published.problems).to.deep.equal([]);
  });

  it('works with the keyboard alone', async () => {
    const { site, panel } = await inspect(
      `${hours}<div id="news"><ul><li>Fresh Sencha</li></ul><p>And more</p></div>`,
    );
    await panel.click('Suggest');
    (await panel.control('Point to make a tool')).focus();
    // The site's link, the main content, the table and the list; then out to the body's part and back.
    for (const key of ['Enter', 'Tab', 'Tab', 'Tab', 'Tab', 'ArrowUp', 'ArrowUp', 'ArrowDown']) {
      await site.press(key);
    }
    await until(() => panel.root.querySelector('[role=status]').textContent.includes('<div>: Fresh Sencha'));
    await site.press('Enter');
    expect(await valueOf(panel, 'Selector')).to.equal('#news');
    expect(panel.focused).to.equal('Name');
  });

  it('gives up on Escape, and leaves the page as it was', async () => {
    const { site, panel } = await inspect(
      '<button id="b" onclick="this.textContent = \'Pressed\'">Press</button>',
    );
    await panel.click('Suggest', 'Point to make a tool');
    await site.press('Escape');
    await until(() => panel.root.activeElement?.id === 'point');
    await site.click('#b');
    expect(site.$('#b').textContent).to.equal('Pressed');
  });

  it('presses nothing, and makes one listing of the like buttons, also if they are disabled', async () => {
    const row = (tea, more = '') =>
      `<li><h3>${tea}</h3><button class="add" ${more} onmousedown="pressed++" onclick="pressed++"><b>Add</b></button></li>`;
    for (const target of ['li:first-child b', '[disabled]']) {
      const { site, panel } = await inspect(
        `<script>var pressed = 0</script><ul>${row('Sencha')}${row('Assam', 'disabled')}</ul>`,
      );
      await pointAt(site, panel, target);
      site.$('b').dispatchEvent(new site.window.MouseEvent('click', { detail: 2, bubbles: true }));
      await panel.shows('It has 2 matches');
      expect(markupIn(panel)).to.include('click="button.add"').and.not.include('autorun');
      expect(site.window.pressed).to.equal(0);
    }
  });

  it('makes a link into a tool that opens it, without following it', async () => {
    const { site, panel } = await inspect('<a id="l" href="/prices?year=2">Prices</a>');
    await pointAt(site, panel, '#l');
    expect(markupIn(panel)).to.include('open="/prices?year=2"');
    expect(site.requests).to.deep.equal([]);
  });

  it('reaches into a shadow root, and under the panel, and widens a region', async () => {
    const { site, panel } =
      await inspect(`<div id="host" style="margin-left: 80%"><template shadowrootmode="open">
      <div class="note"><p><b>Closed</b> today</p><p>Sorry</p></div></template></div>`);
    await pointAt(site, panel, site.$('#host').shadowRoot.querySelector('b'));
    expect(await panel.run())
      .to.include('today')
      .and.not.include('Sorry');
    await panel.click('Wider');
    expect(await panel.run()).to.match(/today.*Sorry/);
  });

  it('says why a draft makes no tool, and never joins it to a tool of the page', async () => {
    const { site, panel } = await inspect(
      `${hours}<p id="p">Mine</p><webmcp-tool name="mine" description="Mine" read="#p"></webmcp-tool>`,
    );
    await pointAt(site, panel, '#cell');
    for (const [values, reason] of [
      [{ Name: 'two words' }, 'is not a tool name'],
      [{ Name: 'mine' }, 'Another tool is already named "mine"'],
      [{ Name: 'hours', Selector: 'table[' }, 'is not a CSS selector'],
      [{ Selector: '#gone' }, 'matches nothing'],
    ]) {
      await panel.fill(values);
      await panel.shows(reason);
      expect((await site.call('mine')).text).to.equal('Mine');
    }
    await panel.click('Discard');
    expect(site.document.querySelectorAll('webmcp-tool')).to.have.length(1);
    expect(site.problems).to.deep.equal([]);
  });

  it('picks error and result on the pages that the form leads to', async () => {
    const form = `<form method="post" action="/page"><label>Seats <input name="seats"></label><button id="go">Book a table</button></form>`;
    const page = (main) => layout(`${main}<webmcp-inspector></webmcp-inspector>`, library);
    const routes = {
      'POST /page': ({ body }) =>
        body === 'seats=2' ? redirect('/done') : page(`<p id="note" class="nay">Too many</p>${form}`),
      '/done': page('<h1>Bookings</h1><p id="booked">Booked for two</p>'),
    };
    const { site, panel } = await inspect(form, { routes });
    const run = async (seats) => {
      await panel.fill({ seats });
      await Promise.all([nextEvent(site.frame, 'load'), panel.click('Run')]);
    };
    const pick = async (button, target) => {
      await panel.click(button);
      await panel.part('bar');
      await site.click(target);
    };
    await pointAt(site, panel, '#go');
    await panel.click('Run without asking the person');
    await run('9');
    await pick('Pick the error message', '#note');
    await run('2');
    await panel.shows(/Answer ok.*Booked for two.*Go back to \/page/);
    await pick('Pick the success message', '#booked');
    await panel.shows('result="#booked"');
    expect(site.posts).to.have.length(2);

    const name = await valueOf(panel, 'Name');
    const published = await publish(panel, form, { routes });
    published.$('webmcp-form-tool').setAttribute('stay', '');
    expect((await published.call(name, { seats: '9' })).status).to.equal('rejected');
    expect((await published.call(name, { seats: '2' })).status).to.equal('ok');
  });

  it('tells apart two messages that share a box', async () => {
    const { site, panel } = await inspect(
      `<button id="b">Save</button><p id="flash" class="box is-error">No</p>`,
    );
    await pointAt(site, panel, '#b');
    await panel.click('Pick the error message');
    await panel.part('bar');
    await site.click('#flash');
    expect(await until(() => valueOf(panel, 'Error message'))).to.equal('#flash.is-error');
  });

  it('takes the place of the tool that <webmcp-site> made of a form, under the same name', async () => {
    const { site, panel } = await inspect(
      '<form method="post"><input name="email"><button id="go">Subscribe</button></form><webmcp-site></webmcp-site>',
    );
    await site.tool('subscribe');
    await pointAt(site, panel, '#go');
    await panel.fill({ Description: 'Monthly news' });
    await panel.control('Run');
    await until(async () => (await site.tool('subscribe')).description === 'Monthly news');
    expect(site.problems).to.deep.equal([]);
  });

  it('drops the draft once the page has that tool itself', async () => {
    const routes = {};
    const { site, panel } = await inspect(hours, { routes });
    await panel.click('Suggest', 'Edit and try');
    await panel.shows('New tool');
    routes['/page'] = layout(`${hours}${markupIn(panel)}<webmcp-inspector open></webmcp-inspector>`, library);
    site.window.location.reload();
    await nextEvent(site.frame, 'load');
    await panel.click('Suggest');
    await panel.shows('Nothing to suggest');
  });
});
