import { expect } from '@open-wc/testing';
import { inspect, objectOf } from '../../support/inspector.js';
import { layout, library, nextEvent, redirect, until } from '../../support/site.js';

const echo = { name: 'echo', inputSchema: objectOf({ word: { type: 'string' } }) };
const broken = { name: 'broken', execute: () => Promise.reject(new Error('Out of ink')) };
const nextPage = (main) => layout(`${main}<webmcp-inspector></webmcp-inspector>`, library);
const stored = () => Object.values(sessionStorage).join('');

async function goTo(site, path) {
  site.window.location.href = path;
  await nextEvent(site.frame, 'load');
}

describe("the inspector's log", () => {
  it('shows each call with its caller, arguments, result and duration', async () => {
    const { site, panel } = await inspect('', { tools: [echo], mcp: true });
    await panel.click('Calls');
    await panel.shows('No calls yet');
    await site.call('echo', { word: 'one' });
    await (await site.mcp()).callTool({ name: 'echo', arguments: { word: 'two' } });
    await panel.shows(/ok.*"two"/, 'call');
    const [newer, older] = panel.texts('call');
    expect(newer).to.match(/^echo ok [\d.]+ m?s \{"word":"two"\} MCP \(tab\) · \d\d:\d\d:\d\d$/);
    expect(older).to.include('{"word":"one"} browser agent');
    await panel.click('echo');
    await panel.shows(/Arguments \{ "word": "two" \} Answer ok/, 'call');
  });

  it('follows a call that waits for the person, and can cancel it for any caller', async () => {
    const { site, panel } =
      await inspect(`<form id="f" method="post" action="/order"><input name="note"><button>Order</button></form>
      <webmcp-form-tool name="order" description="Order" for="#f"></webmcp-form-tool>`);
    await panel.click('Calls');
    const answer = site.call('order', { note: 'soon' });
    await panel.shows('order waiting', 'call');
    await panel.click('Show panel', 'order', 'Cancel');
    expect((await answer).status).to.equal('cancelled');
    await panel.shows('order cancelled', 'call');
  });

  it('filters, exports what is shown, and clears', async () => {
    const { site, panel } = await inspect('', { tools: [echo, broken] });
    for (const word of ['apple', 'pear']) await site.call('echo', { word });
    await site.call('broken').catch(() => {});
    await panel.click('Calls');
    expect((await panel.exported()).map(({ toolName }) => toolName)).to.deep.equal([
      'echo',
      'echo',
      'broken',
    ]);
    await panel.fill({ 'Filter calls': 'PEAR' });
    expect(panel.texts('call')).to.have.length(1);
    expect((await panel.exported())[0]).to.deep.include({ caller: 'browser', arguments: { word: 'pear' } });
    await panel.fill({ 'Filter calls': '', 'Calls to show': 'Failed' });
    expect(panel.texts('call').join()).to.match(/^broken error[^,]*$/);
    await panel.click('Clear the log');
    await panel.shows('No calls yet');
  });

  it('replays a call, opens it for editing, and makes a mock of its answer', async () => {
    const received = [];
    const { site, panel } = await inspect('', {
      tools: [{ ...echo, execute: ({ word }) => `call ${received.push(word)}` }],
    });
    await site.call('echo', { word: 'again' });
    await panel.click('Calls', 'echo', 'Replay');
    await panel.shows(/inspector.*call 2/, 'call');
    expect(received).to.deep.equal(['again', 'again']);
    await panel.click('Edit and run');
    expect((await panel.control('word')).value).to.equal('again');
    await panel.click('Calls', 'Use as mock', 'Set mock');
    expect(await panel.run()).to.match(/mocked.*call 2/);
    expect(received).to.have.length(2);
  });

  it('asks for a hidden argument again, and never replays the mask', async () => {
    const received = [];
    const inputSchema = objectOf({ user: { type: 'string' }, password: { type: 'string' } });
    const { site, panel } = await inspect('', {
      tools: [{ name: 'login', inputSchema, execute: (input) => received.push({ ...input }) }],
    });
    await site.call('login', { user: 'admin', password: 'first-one' });
    await panel.click('Calls', 'login', 'Replay');
    await panel.shows('Type them again');
    expect(received).to.have.length(1);
    expect(panel.root.activeElement).to.include({ name: 'password', type: 'password', value: '' });
    await site.type('second-one');
    await panel.run();
    expect(received[1]).to.deep.equal({ user: 'admin', password: 'second-one' });
  });

  describe('across pages', () => {
    it('opens on the answer of the call that took the tab there', async () => {
      const routes = { 'POST /book': redirect('/done'), '/done': nextPage('<p>Booked for two</p>') };
      const { site, panel } = await inspect(
        `<form id="f" method="post" action="/book"><input name="seats"></form>
        <webmcp-form-tool name="book" description="Book" for="#f" autosubmit></webmcp-form-tool>`,
        { routes },
      );
      await panel.click('book');
      await panel.fill({ seats: '2' });
      await Promise.all([nextEvent(site.frame, 'load'), panel.click('Run')]);
      await panel.shows(/book ok.*on an earlier page, \/page.*"seats": "2".*Booked for two/, 'call');
      expect(site.posts).to.have.length(1);
      expect(panel.texts('call')).to.have.length(1);
      await panel.click('Clear the log');
      expect(stored()).to.equal('');
    });

    it("keeps one entry with the landing page's verdict for an agent's call, on later pages too", async () => {
      const routes = {
        'POST /book': nextPage('<p role="alert" class="error">We are full</p>'),
        '/next': nextPage(''),
      };
      const { site, panel } = await inspect(
        `<form id="f" method="post" action="/book"><input name="seats"></form>
        <webmcp-form-tool name="book" description="Book" for="#f" autosubmit></webmcp-form-tool>`,
        { routes },
      );
      await Promise.all([nextEvent(site.frame, 'load'), site.callOnce('book', { seats: '9' })]);
      for (const path of ['/next', '/next?again']) {
        await panel.click('Open the WebMCP inspector:', 'Calls 1');
        await panel.shows(/^book rejected .*"seats":"9"/, 'call');
        expect(panel.texts('call')).to.have.length(1);
        await goTo(site, path);
      }
    });

    it('does not replay a call whose arguments stayed on a page without the inspector', async () => {
      const form = `<form id="f" method="post" action="/book"><input name="seats"></form>
        <webmcp-form-tool name="book" description="Book" for="#f" autosubmit></webmcp-form-tool>`;
      const { site, panel } = await inspect(form, { routes: { 'POST /book': nextPage(form) }, tag: '' });
      await site.call('book', { seats: '2' });
      await panel.click('Open the WebMCP inspector:', 'Calls', 'book', 'Replay');
      await panel.shows('Type them again');
      expect(site.posts).to.have.length(1);
    });

    it('keeps the answer of a call that was in flight, and each call once', async () => {
      const routes = { '/next': nextPage(''), '/last': nextPage('') };
      const { site, panel } = await inspect('', {
        routes,
        tools: [echo, { name: 'slow', execute: () => new Promise(() => {}) }],
      });
      await site.call('echo');
      await panel.click('slow', 'Run');
      await panel.control('Cancel');
      await goTo(site, '/next');
      await panel.shows(/slow error.*The page was closed or left/, 'call');
      await goTo(site, '/last');
      await until(() => panel.root?.querySelector('[part]'));
      panel.host.open = true;
      await panel.shows('Calls 2', 'tab');
    });

    it('takes in what the page before saves late, as it does on "back"', async () => {
      const { site, panel } = await inspect('', { routes: { '/next': nextPage('') }, tools: [echo] });
      await site.call('echo');
      await goTo(site, '/next');
      await panel.click('Open the WebMCP inspector:', 'Calls 1');
      sessionStorage.setItem('webmcp-elements.calls', stored().replace('"echo"', '"saved_late"'));
      await panel.shows('saved_late', 'call');
    });

    it('holds no secret, whether it was given or came back', async () => {
      const routes = { '/next': nextPage(''), '/in': ({ query }) => `<main>Hello ${query.word}</main>` };
      const session = {
        access_token: 'issued-9f3',
        link: '/reset?token=mailed-7c1&page=2',
        cut: 'It said {"id": 1, "api_key": "cut-4d',
      };
      const tools = [
        {
          name: 'session',
          execute: ({ password }) => ({
            ...session,
            onward: `/in?${new URLSearchParams({ word: password })}`,
          }),
        },
      ];
      const { site, panel } = await inspect(
        `<form id="f" action="/in"><input name="word" type="password"></form>
        <webmcp-form-tool name="enter" description="Enter" for="#f" include="word" autosubmit stay></webmcp-form-tool>`,
        { routes, tools },
      );
      expect((await site.call('enter', { word: 'open sesame!' })).status).to.equal('ok');
      expect((await site.call('session', { password: 'my sesame!' })).onward).to.include('sesame');
      await panel.click('Calls', 'session');
      const shown = await panel.shows('page=2');
      const exported = JSON.stringify(await panel.exported());
      await goTo(site, '/next');
      for (const text of [shown, exported, stored()]) {
        expect(text)
          .to.include('[hidden]')
          .and.not.match(/sesame|issued-9f3|mailed-7c1|cut-4d/);
      }
    });

    it('stores at most 500 kB, newest first, and does not replay arguments that it dropped', async () => {
      const { site, panel } = await inspect('', { routes: { '/next': nextPage('') }, tools: [echo] });
      for (let index = 0; index < 40; index++) {
        await site.call('echo', { word: `${index} ${'x'.repeat(4000)}` });
      }
      await site.call('echo', { word: 'y'.repeat(100_000) });
      await goTo(site, '/next');
      expect(stored().length * 2).to.be.within(400_000, 500_000);
      expect(stored()).to.include('"39 x').and.not.include('"0 x');
      site.window.navigator.modelContext.registerTool({ ...echo, description: 'Echo', execute: () => 'ran' });
      await panel.click('Open the WebMCP inspector:', 'Calls', 'echo');
      await panel.shows('Only the start of the text was kept', 'call');
      await panel.click('Replay');
      await panel.shows('Type them again');
    });

    it('starts empty when what is stored is damaged', async () => {
      for (const damaged of ['{', '[null, 1, {"toolName": "x", "timestamp": "soon"}]']) {
        const { site, panel } = await inspect('', { tag: '' });
        sessionStorage.setItem('webmcp-elements.calls', damaged);
        site.document.body.insertAdjacentHTML('beforeend', '<webmcp-inspector open></webmcp-inspector>');
        await panel.click('Calls');
        await until(() => panel.texts('view')[0].includes('No calls yet'));
        expect(site.problems).to.deep.equal([]);
      }
    });
  });
});
