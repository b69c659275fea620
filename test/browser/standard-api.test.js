// Each scenario runs on a page with the bare host and on one with the library, and must see the same on both.
import { expect } from '@open-wc/testing';
import { isNative, library, nextEvent, openSite, until } from '../support/site.js';

const bareHost = '<script src="/node_modules/@w3c/webmcp-polyfill/dist/polyfill.js"></script>';
const settled = (promise) =>
  promise.then(
    (value) => ({ value }),
    (error) => ({ error: error?.name ?? error }),
  );

/** Each gets the page's `modelContext`, and helpers to register a tool and to list names. */
const scenarios = {
  async 'execute starts before toolactivated, and hears an abort before toolcancel'({ context, add }) {
    const seen = [];
    const tool = await add({
      execute(_, { signal }) {
        seen.push('execute');
        signal.onabort = () => seen.push(signal.reason.name);
        return new Promise(() => {});
      },
    });
    const caller = new AbortController();
    const call = context
      .executeTool(tool, {}, { signal: caller.signal })
      .catch((reason) => seen.push(reason));
    seen.push((await nextEvent(context, 'toolactivated')).type);
    caller.abort('my reason');
    seen.push((await nextEvent(context, 'toolcancel')).type);
    await call;
    return seen;
  },
  async 'an abort in the tick of the call'({ context, add }) {
    const seen = [];
    const tool = await add({ execute: ({ n }, { signal }) => seen.push([n, signal.aborted]) });
    const caller = new AbortController();
    const call = settled(context.executeTool(tool, { n: 1 }, { signal: caller.signal }));
    caller.abort();
    return [await call, await context.executeTool(tool, { n: 2 }), seen];
  },
  async 'a running tool is unregistered, its name used again, and its call still ends'({
    context,
    add,
    names,
  }) {
    const registration = new AbortController();
    const answer = Promise.withResolvers();
    const tool = await add({ execute: () => answer.promise }, { signal: registration.signal });
    const call = context.executeTool(tool, {});
    await nextEvent(context, 'toolactivated');
    registration.abort();
    const afterAbort = await names();
    const second = await context.executeTool(await add({ execute: () => 2 }), {});
    answer.resolve({ first: true });
    return [afterAbort, second, await call, await names()];
  },
  async 'a list is an argument too'({ context, add }) {
    return context.executeTool(await add({ execute: (input) => ({ input }) }), [1, 2]);
  },
  async 'a tool is listed as it was given'({ add }) {
    const given = [
      {},
      { inputSchema: { properties: { a: { type: 'string' } } }, title: 'T' },
      { inputSchema: { type: 'array' }, annotations: {} },
      { annotations: { readOnlyHint: 'yes' }, title: 7, name: 42 },
    ];
    const listed = [];
    for (const [index, members] of given.entries()) {
      const { name, title, inputSchema, annotations } = await add({ name: `t${index}`, ...members });
      listed.push({ name, title, inputSchema, annotations });
    }
    return listed;
  },
  async 'bad registrations are refused'({ add, names }) {
    const circle = {};
    circle.circle = circle;
    await add({ name: 'taken' });
    const bad = [
      [{ name: 'a b' }],
      [{ name: 'taken' }],
      [{ name: 'taken', inputSchema: circle }],
      [{ description: '' }],
      [{ execute: undefined }],
      [{ inputSchema: null }],
      [{ inputSchema: { toJSON() {} } }],
      [{ inputSchema: circle }, { signal: AbortSignal.abort('early') }],
      [{}, { signal: AbortSignal.abort('early') }],
      [{}, { signal: 'no signal' }],
      [{}, { exposedTo: ['*'] }],
    ];
    const errors = [];
    for (const [members, options] of bad) errors.push((await settled(add(members, options))).error);
    return [errors, await names()];
  },
  async 'toolchange comes before the registration resolves'({ context, add }) {
    let changes = 0;
    context.ontoolchange = () => changes++;
    await context.registerTool({ name: 'first', description: 'First', execute() {} });
    const first = changes;
    await add({});
    return [first, changes];
  },
  async 'the methods are those of the interface'({ context, window }) {
    const { prototype } = window.ModelContext;
    return Promise.all(
      ['registerTool', 'getTools'].map(async (key) => {
        const { value, ...flags } = Object.getOwnPropertyDescriptor(prototype, key);
        const onOther = await settled(value.call({}, { name: 'x', description: 'X', execute() {} }));
        return [Object.hasOwn(context, key), value.name, value.length, flags, onOther];
      }),
    );
  },
};

async function run(scenario, script) {
  const { window } = await openSite('', { script });
  const context = window.document.modelContext;
  const add = async (members, options) => {
    const definition = { name: 'it', description: 'It', execute: () => 1, ...members };
    await context.registerTool(definition, options);
    return (await context.getTools()).find(({ name }) => name === String(definition.name));
  };
  const names = async () => (await context.getTools()).map(({ name }) => name);
  return JSON.stringify(await scenario({ window, context, add, names }));
}

describe('document.modelContext behaves as it does without the library', () => {
  for (const [name, scenario] of Object.entries(scenarios)) {
    it(name, async () => {
      const without = await run(scenario, bareHost);
      expect(await run(scenario)).to.equal(without);
    });
  }
});

describe('<form toolname>, in the browser or by the library', () => {
  const form = '<form toolname="find" tooldescription="Find"><input name="q"><button>Go</button></form>';
  const namesOn = async (site) => (await site.tools()).map(({ name }) => name);

  it('is in the first listing of a module script', async () => {
    const body = 'window.listed = document.modelContext.getTools();';
    const site = await openSite(form, {
      script: `${library}<script type="module" src="/early.js"></script>`,
      routes: { '/early.js': { headers: { 'content-type': 'text/javascript' }, body } },
    });
    expect((await site.window.listed).map(({ name }) => name)).to.eql(['find']);
  });

  it('is a tool only while it has both attributes, and frees its name at once', async () => {
    const site = await openSite(form);
    await site.tool('find');
    site.$('form').removeAttribute('tooldescription');
    expect(await namesOn(site)).to.eql([]);
    site.$('form').setAttribute('tooldescription', 'Again');
    expect((await site.tool('find')).description).to.equal('Again');
    site.$('form').removeAttribute('toolname');
    await site.document.modelContext.registerTool({ name: 'find', description: 'Mine', execute: () => 1 });
    expect((await site.tool('find')).description).to.equal('Mine');
  });

  /**
   * Starts a call, and resolves when its form has been activated.
   * A cancelled call rejects in Chromium, and answers with us.
   */
  async function activate(site, onActivated = () => {}) {
    const context = site.document.modelContext;
    const tool = await site.tool('find');
    const activated = new Promise((resolve) => (context.ontoolactivated = () => resolve(onActivated())));
    const call = context.executeTool(tool, { q: 'tea' }).catch(() => 'cancelled');
    return { call, seen: await activated };
  }

  it('is filled, with its button focused, when toolactivated fires', async () => {
    const site = await openSite(form);
    const { seen } = await activate(site, () => [
      site.$('input').value,
      site.document.activeElement.localName,
    ]);
    expect(seen).to.eql(['tea', 'button']);
  });

  it('has been submitted when toolactivated fires, if it submits by itself', async () => {
    const site = await openSite(form.replace('<form', '<form toolautosubmit'));
    let submits = 0;
    site.$('form').onsubmit = (event) => {
      submits++;
      event.preventDefault();
      event.respondWith('Found');
    };
    const { seen, call } = await activate(site, () => submits);
    expect(seen).to.equal(1);
    expect(await call).to.include('Found');
  });

  for (const attribute of ['toolname', 'tooldescription']) {
    it(`ends a waiting call when ${attribute} goes`, async () => {
      const site = await openSite(form);
      const { call } = await activate(site);
      site.$('form').removeAttribute(attribute);
      expect(await call).to.include('cancelled');
      expect([await namesOn(site), site.requests]).to.eql([[], []]);
    });
  }

  it('refuses respondWith without preventDefault, and sends the form', async () => {
    const site = await openSite(form.replace('<form', '<form toolautosubmit action="/found"'), {
      routes: { '/found': 'Found' },
    });
    let refusal;
    site.$('form').onsubmit = (event) => {
      try {
        event.respondWith('Not sent');
      } catch (error) {
        refusal = error.name;
      }
    };
    await activate(site);
    await until(() => site.document.body?.textContent === 'Found');
    expect([refusal, site.requests.map(({ url }) => url)]).to.eql(['InvalidStateError', ['/found?q=tea']]);
  });

  if (!isNative) {
    it('leaves the focus with a person who is in another field', async () => {
      const site = await openSite(`${form}<textarea></textarea>`);
      await site.click('textarea');
      const { seen } = await activate(site, () => site.document.activeElement.localName);
      expect(seen).to.equal('textarea');
    });
  }
});
