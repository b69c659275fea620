import { expect } from '@open-wc/testing';
import { nextEvent, openSite, until } from '../../support/site.js';

const adder = (attributes = '') =>
  `<webmcp-tool name="add" description="Adds" ${attributes}><webmcp-param name="n" type="number" required></webmcp-param></webmcp-tool>`;

async function withExecute(execute, attributes) {
  const site = await openSite(adder(attributes));
  site.$('webmcp-tool').execute = execute;
  return site;
}

function loadLibrary(site) {
  const script = Object.assign(site.document.createElement('script'), { src: '/dist/webmcp-elements.js' });
  return nextEvent(site.document.head.appendChild(script), 'load');
}

describe('<webmcp-tool> with a script', () => {
  it('answers with text, data or an outcome, and checks the arguments first', async () => {
    const answers = [3, { sum: 3 }, { status: 'rejected', text: 'Too large' }];
    const site = await withExecute(async ({ n }) => answers[n]);
    expect(await site.call('add', { n: 0 })).to.deep.equal({ status: 'ok', text: '3' });
    expect(await site.call('add', { n: 1 })).to.deep.equal({
      status: 'ok',
      text: '{"sum":3}',
      data: { sum: 3 },
    });
    expect(await site.call('add', { n: 2 })).to.deep.equal(answers[2]);
    expect((await site.call('add', { n: 'x' })).status).to.equal('invalid');
  });

  it('passes a thrown message on', async () => {
    const site = await withExecute(() => Promise.reject(new Error('Out of stock')));
    expect(await site.call('add', { n: 1 })).to.deep.equal({ status: 'rejected', text: 'Out of stock' });
  });

  it('aborts a function that never settles, and warns against a repeat unless it is read-only', async () => {
    for (const [attributes, status] of [
      ['read-only', 'cancelled'],
      ['', 'sent'],
    ]) {
      let signal;
      const site = await withExecute(
        (_, call) => new Promise(() => ({ signal } = call)),
        `timeout="1" ${attributes}`,
      );
      expect([(await site.call('add', { n: 1 })).status, signal.aborted]).to.deep.equal([status, true]);
    }
  });

  it('lets a webmcp-call listener answer in its place', async () => {
    const site = await withExecute(() => 'From execute');
    site.document.addEventListener('webmcp-call', (event) =>
      event.respondWith(Promise.resolve(`Got ${event.arguments.n}`)),
    );
    expect((await site.call('add', { n: 1 })).text).to.equal('Got 1');
  });

  it('tells the agent and the author when nothing answers', async () => {
    const site = await openSite(adder());
    expect((await site.call('add', { n: 1 })).status).to.equal('cancelled');
    expect(site.problems.join()).to.contain('no-action');
  });

  for (const source of ['zod', 'zod/v3']) {
    it(`takes schemas of ${source} as properties`, async () => {
      const app = `import { z } from '${source}';
        Object.assign(document.querySelector('webmcp-tool'), {
          inputSchema: z.object({ word: z.string().refine((word) => word !== 'no', 'Not that word'), times: z.number().default(2) }),
          outputSchema: { text: z.string() },
          execute: ({ word, times, n }) => ({ text: n ? word.repeat(times) : 0 }),
        });`;
      const site = await openSite(adder(), { app, mcp: true });
      await until(async () => (await site.schema('add')).properties.word?.type === 'string');
      const client = await site.mcp();
      expect((await client.listTools()).tools[0].outputSchema.properties.data.properties.text.type).to.equal(
        'string',
      );
      expect(
        (await client.callTool({ name: 'add', arguments: { word: 'a', n: 1 } })).structuredContent.data.text,
      ).to.equal('aa');
      expect((await site.call('add', { word: 'no', n: 1 })).fields).to.deep.equal([
        { name: 'word', message: 'Not that word' },
      ]);
      expect((await site.call('add', { word: 'a' })).fields[0].name).to.equal('n');
      expect((await site.call('add', { word: 'a', n: 0 })).text).to.contain(
        'does not match its output schema',
      );
    });
  }

  const apps = {
    'plain JavaScript': `root.innerHTML = '<button>Go</button>' + ['run', 'listen', 'press'].map((name) => '<webmcp-tool description="A tool" autorun name="' + name + '"></webmcp-tool>').join('');
      const [button, run, listen, press] = root.children;
      let count = 0;
      button.onclick = () => (button.textContent = 'Count ' + ++count);
      Object.assign(run, { inputSchema: { properties: { n: { type: 'number' } } }, execute: ({ n }) => n + count });
      listen.addEventListener('webmcp-call', (event) => event.respondWith('Heard ' + count));
      press.click = 'button';`,
    React: `import { useState } from 'react'; import { createRoot } from 'react-dom/client';
      function App() {
        const [count, setCount] = useState(0);
        return <>
          <button onClick={() => setCount(count + 1)}>Count {count}</button>
          <webmcp-tool name="run" description="A tool" inputSchema={{ properties: { n: { type: 'number' } } }} execute={({ n }) => n + count} />
          <webmcp-tool name="listen" description="A tool" onwebmcp-call={(event) => event.respondWith('Heard ' + count)} />
          <webmcp-tool name="press" description="A tool" click="button" autorun />
        </>;
      }
      createRoot(root).render(<App />);`,
    Vue: `import { createApp } from 'vue';
      const app = createApp({ data: () => ({ count: 0 }), template: \`
        <button @click="count++">Count {{ count }}</button>
        <webmcp-tool name="run" description="A tool" .inputSchema="{ properties: { n: { type: 'number' } } }" .execute="({ n }) => n + count" />
        <webmcp-tool name="listen" description="A tool" @webmcp-call="$event.respondWith('Heard ' + count)" />
        <webmcp-tool name="press" description="A tool" click="button" autorun />\` });
      app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith('webmcp-');
      app.mount(root);`,
  };
  for (const [framework, app] of Object.entries(apps)) {
    for (const moment of ['before', 'after']) {
      it(`works from ${framework}, set ${moment} the element upgrades`, async () => {
        const site = await openSite('<div id="root"></div>', {
          app,
          ...(moment === 'before' && { script: '' }),
        });
        await until(() => site.$('webmcp-tool'));
        if (moment === 'before') await loadLibrary(site);
        expect((await site.schema('run')).properties).to.deep.equal({ n: { type: 'number' } });
        expect((await site.call('run', { n: 10 })).text).to.equal('10');
        expect((await site.call('press')).text).to.contain('Count 1');
        expect([(await site.call('run', { n: 10 })).text, (await site.call('listen')).text]).to.deep.equal([
          '11',
          'Heard 1',
        ]);
        expect(site.problems).to.deep.equal([]);
      });
    }
  }
});
