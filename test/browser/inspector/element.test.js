import { expect } from '@open-wc/testing';
import { inspect, objectOf } from '../../support/inspector.js';
import { until } from '../../support/site.js';

const closed = '<webmcp-inspector></webmcp-inspector>';
const strictPolicy = {
  'content-security-policy': "script-src 'self'; style-src 'self'; require-trusted-types-for 'script'",
};
const search =
  '<form id="f" action="/search"><label>Query <input name="q"></label><input type="hidden" name="lang" value="en"><button>Go</button></form>';
const searchTool =
  '<webmcp-form-tool name="search" description="Search" for="#f" autosubmit stay></webmcp-form-tool>';
const downloads = (site) =>
  site.window.performance.getEntriesByType('resource').filter(({ name }) => name.includes('.inspector.js'));
const boxOf = async (panel) => (await panel.part('panel')).getBoundingClientRect();

describe('<webmcp-inspector>', () => {
  describe('loading', () => {
    it('downloads the panel only once the tag is on the page, and honours properties set before', async () => {
      const { site, panel } = await inspect(search + searchTool, { tag: '' });
      await site.tool('search');
      const element = Object.assign(site.document.createElement('webmcp-inspector'), {
        open: true,
        position: 'left',
      });
      expect(downloads(site)).to.have.length(0);
      site.document.body.append(element);
      expect((await boxOf(panel)).left).to.equal(0);
      expect(downloads(site)).to.have.length(1);
      expect(element.getAttribute('position')).to.equal('left');
    });

    it('works inside a shadow root, and after being moved', async () => {
      const { site, panel } = await inspect('<div id="shell"></div>', { tag: '' });
      const shell = site.$('#shell').attachShadow({ mode: 'open' });
      shell.innerHTML = '<webmcp-inspector open></webmcp-inspector>';
      const element = shell.firstChild;
      await until(() => element.shadowRoot.querySelector('[part=panel]'));
      site.document.body.append(element);
      site.window.navigator.modelContext.registerTool({
        name: 'late',
        description: 'Late',
        execute: () => 1,
      });
      await panel.click('late');
      expect(await panel.run()).to.include('ok');
    });

    it('reports a failed download once, and tries again', async () => {
      let attempts = 0;
      const file = async (name) => ({
        headers: { 'content-type': 'text/javascript' },
        body: await (await fetch(`/dist/${name}`)).text(),
      });
      const routes = {
        '/lib/webmcp-elements.js': () => file('webmcp-elements.js'),
        '/lib/webmcp-elements.inspector.js': () =>
          ++attempts < 3 ? { status: 503 } : file('webmcp-elements.inspector.js'),
      };
      const { site, panel } = await inspect('', {
        routes,
        script: '<script src="/lib/webmcp-elements.js"></script>',
      });
      expect(attempts).to.equal(3);
      expect(site.problems).to.have.length(1);
      expect(site.problems[0]).to.include('load-failed');
      await panel.click('Why not');
      await panel.shows('Nothing is missing');
    });

    const builds = {
      'the classic script': {},
      'the single file': { script: '<script src="/dist/webmcp-elements.all.js"></script>' },
      'the module': { script: '', app: "import './dist/lib/index.js';" },
    };
    for (const [name, build] of Object.entries(builds)) {
      it(`runs from ${name} under a strict policy with no violation`, async () => {
        const routes = { '/search': '<main>One hit</main>' };
        const { site, panel } = await inspect(`${search}${searchTool}<form><input name="x"></form>`, {
          ...build,
          routes,
          headers: strictPolicy,
        });
        await panel.click('search');
        expect(await panel.run()).to.include('One hit');
        await panel.click('Calls', 'search', 'Why not', 'Suggest', 'Status');
        expect((await boxOf(panel)).width).to.equal(440);
        expect(site.problems).to.deep.equal([]);
      });
    }
  });

  describe('docking', () => {
    it('opens from its button, closes on Escape, and hands the focus back', async () => {
      const { site, panel } = await inspect('', { tag: closed, tools: [{ name: 'one' }] });
      await panel.shows('1 tool', 'launcher');
      await panel.click('Open the WebMCP inspector:');
      expect(panel.host.hasAttribute('open')).to.equal(true);
      expect(panel.focused).to.equal('Tools 1');
      await site.press('Escape');
      expect(panel.host.open).to.equal(false);
      expect(panel.focused).to.include('Open the WebMCP inspector');
      await site.press('Enter');
      await panel.click('Close the inspector');
      expect(panel.texts('panel')).to.deep.equal([]);
    });

    it('docks where its buttons or its attribute say', async () => {
      const { site, panel } = await inspect();
      const { innerWidth, innerHeight } = site.window;
      expect(await boxOf(panel)).to.include({ right: innerWidth, top: 0, width: 440 });
      await panel.click('Dock to the bottom');
      expect(await boxOf(panel)).to.include({ width: innerWidth, bottom: innerHeight, height: 440 });
      panel.host.setAttribute('position', ' LEFT ');
      await until(async () => (await boxOf(panel)).width === 440);
      expect(await boxOf(panel)).to.include({ left: 0 });
    });

    it('names a position that it does not know', async () => {
      const { site } = await inspect('', {
        tag: '<webmcp-inspector open position="middle"></webmcp-inspector>',
      });
      expect(site.problems.join()).to.match(/bad-position.*"middle".*right, left or bottom/);
    });

    it('stands in the flow of the page when inline', async () => {
      const { site, panel } = await inspect('', { tag: '<webmcp-inspector inline></webmcp-inspector>' });
      expect((await boxOf(panel)).bottom).to.be.at.most(site.$('footer').getBoundingClientRect().top);
    });

    it('fits a phone, every tab in view', async () => {
      const { site, panel } = await inspect('', {
        tools: [{ name: 'n'.repeat(128), inputSchema: objectOf({ ['k'.repeat(64)]: { type: 'string' } }) }],
      });
      site.frame.style.width = '360px';
      await panel.click('n'.repeat(128));
      await panel.run();
      expect(await boxOf(panel)).to.include({ left: 0, width: 360 });
      const controls = [...panel.root.querySelectorAll('button, input')];
      expect(controls.filter((control) => control.getBoundingClientRect().right > 360)).to.deep.equal([]);
    });

    it('moves between tabs with the arrow keys, Home and End', async () => {
      const { site, panel } = await inspect();
      await panel.click('Tools');
      const visited = [];
      for (const key of ['ArrowRight', 'End', 'ArrowRight', 'ArrowLeft', 'Home']) {
        await site.press(key);
        visited.push(panel.focused);
        expect(panel.root.activeElement.getAttribute('aria-selected')).to.equal('true');
      }
      expect(visited).to.deep.equal(['Calls', 'Status', 'Tools', 'Status', 'Tools']);
    });
  });

  describe('beside the page', () => {
    it("is unaffected by the page's CSS", async () => {
      const hostile = `<style>
        html { font-size: 40px; direction: rtl } * { color: red !important; letter-spacing: 9px !important; text-transform: uppercase }
        main { transform: translateX(-100px); overflow: hidden; height: 10px } footer { position: fixed; inset: 0; z-index: 2147483647 }</style>`;
      const { site, panel } = await inspect('', { head: hostile, tools: [{ name: 'one' }] });
      await panel.click('one');
      const style = site.window.getComputedStyle(await panel.part('view'));
      expect(style).to.include({
        fontSize: '13px',
        letterSpacing: 'normal',
        textTransform: 'none',
        direction: 'ltr',
      });
      expect(style.color).to.not.equal('rgb(255, 0, 0)');
      expect(await boxOf(panel)).to.include({ top: 0, right: site.window.innerWidth });
      expect(await panel.run()).to.include('ok');
    });

    it('is themed through custom properties and parts', async () => {
      const head =
        '<style>:root { --webmcp-inspector-size: 300px; --webmcp-inspector-background: rgb(1, 2, 3) } ::part(tab) { color: rgb(4, 5, 6) }</style>';
      const { site, panel } = await inspect('', { head });
      expect(site.window.getComputedStyle(await panel.part('panel'))).to.include({
        width: '300px',
        backgroundColor: 'rgb(1, 2, 3)',
      });
      expect(site.window.getComputedStyle(await panel.part('tab')).color).to.equal('rgb(4, 5, 6)');
    });

    it('changes nothing in the page, and keeps its keys from it', async () => {
      const { site, panel } = await inspect(search + searchTool);
      const heard = [];
      new site.window.MutationObserver((records) => heard.push(...records)).observe(site.document, {
        subtree: true,
        childList: true,
        attributes: true,
      });
      for (const type of ['keydown', 'input', 'click']) {
        site.document.addEventListener(type, () => heard.push(type));
      }
      await panel.click('search');
      await panel.fill({ q: '/' });
      await panel.part('marker');
      await panel.click('Why not', 'Suggest');
      expect(heard).to.have.length(0);
    });

    it("is never in a tool's result, and never a tool's target", async () => {
      const { site, panel } =
        await inspect(`<p>Own text</p><button id="b" onclick="this.after('Pressed')">Press</button>
        <webmcp-tool name="read_all" description="Read" read="body"></webmcp-tool>
        <webmcp-tool name="press" description="Press" click="#b" autorun></webmcp-tool>
        <webmcp-form-tool name="any_form" description="Any form" for="form"></webmcp-form-tool>`);
      await panel.click('press');
      expect(await panel.run())
        .to.include('Pressed')
        .and.not.match(/Running|Cancel|Calls/);
      expect((await site.call('read_all')).text)
        .to.include('Own text')
        .and.not.match(/inspector|Why not/i);
      expect((await site.tools()).map(({ name }) => name)).to.not.include('any_form');
    });

    it('still shows the page that an unclosed tag swallowed', async () => {
      const { site } = await inspect('', { tag: '<webmcp-inspector /><p id="rest">The rest</p>' });
      expect(site.$('#rest').getBoundingClientRect().height).to.be.above(0);
    });
  });

  for (const theme of ['light', 'dark']) {
    it(`passes axe in every view, in the ${theme} theme`, async () => {
      const inputSchema = objectOf({
        text: { type: ['string', 'null'], description: 'Some text' },
        count: { type: 'integer' },
        tags: { type: 'array', items: { enum: ['a', 'b'] } },
        rows: { type: 'array', items: objectOf({ on: { type: 'boolean' } }) },
      });
      const head = `<script src="/node_modules/axe-core/axe.min.js"></script><style>:root { --webmcp-inspector-color-scheme: ${theme} }</style>`;
      const main = `${search}${searchTool}<form action="/x"><label>X <input name="x"></label></form><webmcp-tool name="bad name"></webmcp-tool>`;
      const { site, panel } = await inspect(main, {
        head,
        tag: closed,
        tools: [{ name: 'a.b', inputSchema, annotations: { readOnlyHint: true, consequentialHint: true } }],
      });
      const steps = [
        [],
        ['Open the WebMCP inspector:', 'a.b', 'Add to rows'],
        ['Run', 'Input schema', 'Mock the answer'],
        ['Calls', 'a.b'],
        ['Why not'],
        ['Suggest'],
        ['Edit and try'],
        ['Pick the success message'],
        ['Cancel'],
        ['Status'],
      ];
      for (const clicks of steps) {
        await panel.click(...clicks);
        const { violations, passes } = await site.window.axe.run('webmcp-inspector', { iframes: false });
        expect(
          violations
            .map(({ id, nodes }) => `${clicks}: ${id} ${nodes[0].html} ${nodes[0].failureSummary}`)
            .join('\n'),
        ).to.equal('');
        expect(passes.map(({ id }) => id)).to.include('button-name');
      }
    });
  }
});
