import { expect } from '@open-wc/testing';
import { inspect, objectOf } from '../../support/inspector.js';
import { layout, library, nextEvent, until } from '../../support/site.js';

const nextPage = layout('<webmcp-inspector></webmcp-inspector>', library);
const stock = '<p id="p">Real</p><webmcp-tool name="stock" description="Stock" read="#p"></webmcp-tool>';

async function goTo(site, panel, path) {
  site.window.location.href = path;
  await nextEvent(site.frame, 'load');
  await until(() => panel.root?.querySelector('[part]'));
}

describe("the inspector's answers", () => {
  it('stay in view when the tool goes away', async () => {
    const { panel } =
      await inspect(`<button id="b" onclick="this.replaceWith('The coupon was applied')">Apply</button>
      <webmcp-tool name="apply" description="Apply" click="#b" autorun></webmcp-tool>`);
    await panel.click('apply', 'Run');
    await panel.shows(/apply gone.*Answer.*The coupon was applied/, 'tool');
  });

  it("stay in view when a script's tool moves the tab", async () => {
    const leave = () => (setTimeout(() => (site.window.location.href = '/next')), 'Off we go');
    const { site, panel } = await inspect('', {
      routes: { '/next': nextPage },
      tools: [{ name: 'leave', execute: leave }],
    });
    await Promise.all([nextEvent(site.frame, 'load'), panel.click('leave', 'Run')]);
    await panel.shows(/leave ok.*on an earlier page.*Off we go/, 'call');
  });

  it("stay in view when a router replaces the page's body", async () => {
    const swap = () => ((site.document.body.innerHTML = '<webmcp-inspector></webmcp-inspector>'), 'Swapped');
    const { site, panel } = await inspect('', { tools: [{ name: 'swap', execute: swap }] });
    await panel.click('swap', 'Run');
    await panel.shows(/swap ok.*Answer.*Swapped/, 'call');
  });
});

describe("the inspector's mocks", () => {
  const counter = {
    name: 'count',
    outputSchema: objectOf({ total: { type: 'number' } }, ['total']),
    execute: () => ({ total: 1 }),
  };
  const misleading = [
    ['stock', '{"status": "rejected"}', 'Callers would get this as ok'],
    ['stock', '{"status": "Rejected", "text": "No"}', 'Callers would get this as ok'],
    ['stock', '[rejected] No', 'Callers would get this as ok'],
    ['count', '{"status": "rejected", "text": "No"}', 'Callers would get this as a success'],
    ['count', '{"isError": true, "content": "No"}', 'would not accept this content'],
    ['count', '{"total": "many"}', 'does not match the output schema. total'],
    ['count', '{"content": [{"type": "text", "text": "2"}]}', 'does not match the output schema'],
  ];
  for (const [name, text, reason] of misleading) {
    it(`refuse ${text} for ${name}`, async () => {
      const { site, panel } = await inspect(stock, { tools: [counter] });
      await panel.click(name, 'Mock the answer');
      await panel.fill({ 'Text or JSON': text });
      await panel.click('Set mock');
      await panel.shows(reason);
      expect(site.window.WebMCP.getRegistry().mocks.size).to.equal(0);
    });
  }

  it('reach a stock client when they fit the output schema', async () => {
    const { site, panel } = await inspect('', { tools: [counter], mcp: true });
    await panel.click('count', 'Mock the answer');
    await panel.fill({ 'Text or JSON': '{"total": 7}' });
    await panel.click('Set mock');
    await panel.shows('count mocked', 'tool');
    const client = await site.mcp();
    await client.listTools();
    expect((await client.callTool({ name: 'count', arguments: {} })).structuredContent.total).to.equal(7);
  });

  it('are never made from an answer that the log has masked or cut', async () => {
    const answers = { masked: { token: 'issued-9f3' }, cut: 'x'.repeat(20_000), dropped: 'x'.repeat(2e6) };
    const tools = Object.entries(answers).map(([name, answer]) => ({ name, execute: () => answer }));
    const { site, panel } = await inspect('', { tools, routes: { '/next': nextPage } });
    for (const { name } of tools) await site.call(name);
    await goTo(site, panel, '/next');
    site.window.navigator.modelContext.provideContext({
      tools: tools.map((tool) => ({ ...tool, description: 'Again' })),
    });
    await panel.click('Open the WebMCP inspector:', 'Calls');
    for (const { name } of tools) {
      await panel.click(name);
      const shown = await panel.shows(new RegExp(`^${name} .*cannot be a mock`), 'call');
      expect(shown).to.not.include('Use as mock');
    }
  });

  it('can be removed after their tool has gone', async () => {
    const { site, panel } = await inspect(stock);
    await panel.click('stock', 'Mock the answer');
    await panel.fill({ 'Text or JSON': 'Mocked' });
    await panel.click('Set mock');
    const target = site.$('#p');
    target.remove();
    await panel.shows('stock gone mocked', 'tool');
    await panel.click('Remove mock');
    site.$('main').append(target);
    expect((await site.call('stock')).text).to.equal('Real');
  });
});

describe("the inspector's log", () => {
  it('sends once for a double click on Replay or Run, however fast the tool is', async () => {
    let runs = 0;
    const { site, panel } = await inspect('', { tools: [{ name: 'pay', execute: () => ++runs }] });
    const doubleClick = async (name, expected) => {
      for (const detail of [1, 2]) {
        const click = new site.window.MouseEvent('click', { detail, bubbles: true, cancelable: true });
        (await panel.control(name)).dispatchEvent(click);
        await panel.shows(`Calls ${expected}`, 'tab');
      }
    };
    await panel.click('pay');
    await doubleClick('Run', 1);
    await panel.click('Calls', 'pay');
    await doubleClick('Replay', 2);
    expect(await site.call('pay')).to.equal(3);
  });

  it('exports ids that are unique across pages, and masks a secret only once', async () => {
    const link = { name: 'link', description: 'Link', execute: () => '/reset?token=mailed-7c1&page=2' };
    const { site, panel } = await inspect('', { routes: { '/next': nextPage } });
    for (let page = 0; page < 3; page++) {
      site.window.navigator.modelContext.registerTool(link);
      await site.call('link');
      await goTo(site, panel, `/next?${page}`);
    }
    await panel.click('Open the WebMCP inspector:', 'Calls');
    const calls = await panel.exported();
    expect(calls.map(({ id }) => id)).to.deep.equal([1, 2, 3]);
    expect(calls.map(({ result }) => result.content[0].text)).to.deep.equal(
      Array(3).fill('/reset?token=[hidden]&page=2'),
    );
  });
});

describe('the inspector while a call waits for the person', () => {
  const order = (
    style,
  ) => `<form id="f" method="post" action="/order" style="${style}"><input name="note"></form>
    <webmcp-form-tool name="order" description="Order" for="#f" stay></webmcp-form-tool>`;
  const routes = { 'POST /order': '<main><p role="status" class="success">Ordered</p></main>' };
  const noticeButton = (site, part) =>
    until(() => site.$('webmcp-notice')?.shadowRoot.querySelector(`[part~=${part}]`));

  function isReachable(site, button) {
    const { x, y, width, height } = button.getBoundingClientRect();
    return site.document.elementFromPoint(x + width / 2, y + height / 2) === button.getRootNode().host;
  }

  for (const [width, position] of [
    ['100%', 'right'],
    ['100%', 'bottom'],
    ['360px', 'right'],
  ]) {
    it(`leaves Send and Decline free at ${width}, docked ${position}, and then shows the answer`, async () => {
      const { site, panel } = await inspect(`<div style="height: 150vh"></div>${order('')}`, {
        routes,
        tag: `<webmcp-inspector open position="${position}"></webmcp-inspector>`,
      });
      site.frame.style.width = width;
      await panel.click('order', 'Run');
      const buttons = [await noticeButton(site, 'send'), await noticeButton(site, 'decline')];
      await panel.shows('Waiting for you', 'bar');
      await until(() => buttons.every((button) => isReachable(site, button)));
      await site.click(buttons[0]);
      await panel.shows('Ordered', 'result');
      await until(async () => !(await panel.part('panel')).hidden);
      expect(site.posts).to.have.length(1);
    });
  }

  it('stays open beside a form that it does not cover', async () => {
    const { site, panel } = await inspect(`<div style="width: 250px">${order('')}</div>`, { routes });
    await panel.click('order', 'Run');
    await noticeButton(site, 'decline');
    await panel.click('Cancel');
    await panel.shows('Answer cancelled', 'result');
  });

  it('can cancel the call while it is folded', async () => {
    const { site, panel } = await inspect(order(''), { routes });
    const answer = site.call('order', { note: 'soon' });
    await panel.click('Cancel call');
    expect((await answer).status).to.equal('cancelled');
  });
});

describe("the inspector's memory", () => {
  it('keeps its side and its port on the next page', async () => {
    const { site, panel } = await inspect('', { routes: { '/next': nextPage } });
    const { port } = new URL(site.otherOrigin);
    await panel.click('Dock to the left', 'Status');
    await panel.fill({ Port: port });
    await panel.click('Connect', 'Disconnect');
    await goTo(site, panel, '/next');
    await panel.click('Open the WebMCP inspector:', 'Status');
    expect((await panel.part('panel')).getBoundingClientRect().left).to.equal(0);
    expect((await panel.control('Port')).value).to.equal(port);
  });
});
