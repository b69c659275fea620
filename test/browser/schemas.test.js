import { expect } from '@open-wc/testing';
import { chunksOf, openApi, textOf, tool } from '../support/script-tools.js';

const echo = (inputSchema, members) => tool('echo', { inputSchema, execute: (input) => input, ...members });

async function openWithZod(path, options) {
  const { site, api, testing } = await openApi({
    app: `import * as z from '${path}'; window.z = z;`,
    ...options,
  });
  const use = async (definition) => {
    api.provideContext({ tools: [definition] });
    const client = await site.mcp();
    const [listed] = (await client.listTools()).tools;
    return { listed, call: (input) => client.callTool({ name: listed.name, arguments: input }) };
  };
  return { site, api, testing, use, z: site.window.z };
}

for (const [title, path] of [
  ['Zod 4', 'zod'],
  ['Zod 3', 'zod/v3'],
]) {
  describe(title, () => {
    const shapeOf = (z) => ({
      query: z.string().describe('Words'),
      limit: z.number().max(100).default(10),
      kind: z.enum(['a', 'b']).optional(),
    });

    for (const [form, schemaOf] of [
      ['shape', shapeOf],
      ['object', (z) => z.object(shapeOf(z))],
    ]) {
      it(`describes and checks a ${form}, with its defaults`, async () => {
        const { site, z, use } = await openWithZod(path);
        const { listed, call } = await use(echo(schemaOf(z)));
        expect(listed.inputSchema).to.eql({
          type: 'object',
          properties: {
            query: { type: 'string', description: 'Words' },
            limit: { type: 'number', maximum: 100, default: 10 },
            kind: { type: 'string', enum: ['a', 'b'] },
          },
          required: ['query'],
        });
        expect(await site.schema('echo')).to.eql(listed.inputSchema);
        expect((await call({ query: 'tea', kind: null, extra: 1 })).structuredContent).to.eql({
          query: 'tea',
          limit: 10,
        });
        expect(textOf(await call({ limit: 101 }))).to.match(/- query: .*\n- limit: .*100/);
        expect(chunksOf(site).includes('zod-converter')).to.equal(path !== 'zod');
        expect(site.problems).to.eql([]);
      });
    }

    it('applies refinements and transforms, with keys that look like JSON Schema', async () => {
      const { site, z, use } = await openWithZod(path);
      const { call } = await use(
        echo({
          type: z.string().transform((text) => text.length),
          properties: z.string().refine((text) => site.window.Promise.resolve(text === 'yes'), 'must be yes'),
        }),
      );
      expect((await call({ type: 'four', properties: 'yes' })).structuredContent).to.eql({
        type: 4,
        properties: 'yes',
      });
      expect(textOf(await call({ type: 'four', properties: 'no' }))).to.include('- properties: must be yes');
    });

    it('gives output that a client accepts under the listed schema', async () => {
      const { z, use } = await openWithZod(path);
      const { listed, call } = await use(
        echo({}, { outputSchema: { total: z.number(), more: z.boolean().default(false) } }),
      );
      expect(listed.outputSchema.properties.total).to.eql({ type: 'number' });
      expect((await call({ total: 1, internal: 'x' })).structuredContent).to.eql({ total: 1, more: false });
      expect(textOf(await call({ total: 'one' }))).to.include('does not match its output schema');
    });

    it('describes a recursive member with references that resolve', async () => {
      const { z, use } = await openWithZod(path);
      const node = z.object({ children: z.array(z.lazy(() => node)) });
      const { call } = await use(echo({ tree: node }, { outputSchema: { tree: node } }));
      const input = { tree: { children: [{ children: [] }] } };
      expect((await call(input)).structuredContent).to.eql(input);
    });

    it('works on document.modelContext too', async () => {
      const { site, z } = await openWithZod(path);
      await site.document.modelContext.registerTool(echo(shapeOf(z)));
      expect((await site.schema('echo')).required).to.eql(['query']);
      expect(await site.call('echo', { query: 'tea' })).to.eql({ query: 'tea', limit: 10 });
    });

    it('refuses a schema that is no object, or a shape with other values', async () => {
      const { api, z } = await openWithZod(path);
      expect(() => api.registerTool(echo({ type: 'object', query: z.string() }))).to.throw(/"echo".*mixes/);
      expect(() => api.registerTool(echo({ type: 'object', properties: { query: z.string() } }))).to.throw(
        /"echo".*mixes/,
      );
      if (path === 'zod') {
        expect(() => api.registerTool(echo(z.string()))).to.throw(/"echo".*must describe an object/);
      }
    });
  });
}

describe('other schemas', () => {
  it('Zod Mini is converted on demand', async () => {
    const { z, use } = await openWithZod('zod/mini');
    const { listed, call } = await use(echo({ query: z.string(), limit: z._default(z.number(), 10) }));
    expect(listed.inputSchema).to.eql({
      type: 'object',
      properties: { query: { type: 'string' }, limit: { type: 'number', default: 10 } },
      required: ['query'],
    });
    expect((await call({ query: 'tea' })).structuredContent).to.eql({ query: 'tea', limit: 10 });
  });

  const validate = async (value) =>
    value.n > 0
      ? { value: { n: value.n * 2 } }
      : { issues: [{ message: 'must be positive', path: [{ key: 'n' }] }] };
  const json = { type: 'object', properties: { n: { type: 'number' } } };

  it('a Standard Schema, even a callable one, checks the arguments and describes itself', async () => {
    const { use } = await openWithZod('zod/mini');
    const standard = {
      version: 1,
      vendor: 'test',
      validate,
      jsonSchema: { input: () => json, output: () => json },
    };
    const { listed, call } = await use(echo(Object.assign(() => {}, { '~standard': standard })));
    expect(listed.inputSchema).to.eql(json);
    expect((await call({ n: 2 })).structuredContent).to.eql({ n: 4 });
    expect(textOf(await call({ n: 0 }))).to.include('- n: must be positive');
  });

  it("a shape may hold any library's schemas", async () => {
    const { use } = await openWithZod('zod/mini');
    const text = (isOptional) => ({
      '~standard': {
        validate: (value) => ({
          value,
          issues:
            typeof value === 'string' || (isOptional && value === undefined)
              ? undefined
              : [{ message: 'must be text' }],
        }),
        jsonSchema: { input: () => ({ type: 'string' }) },
      },
    });
    const { listed, call } = await use(echo({ q: text(false), note: text(true) }));
    expect(listed.inputSchema).to.eql({
      type: 'object',
      properties: { q: { type: 'string' }, note: { type: 'string' } },
      required: ['q'],
    });
    expect(textOf(await call({ note: 'Hi' }))).to.include('- q: must be text');
  });

  it('one that cannot describe itself still checks, under an open schema', async () => {
    const { site, use } = await openWithZod('zod/mini');
    const { listed, call } = await use(echo({ '~standard': { version: 1, vendor: 'test', validate } }));
    expect(listed.inputSchema).to.eql({ type: 'object' });
    expect(await call({ n: 0 })).to.include({ isError: true });
    expect(chunksOf(site)).not.to.include('zod-converter');
  });
});
