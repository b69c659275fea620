import { expect } from '@open-wc/testing';
import { json, layout, openSite, redirect } from '../../support/site.js';

const tool = (attributes, params = '') =>
  `<webmcp-tool name="api" description="Calls" autorun ${attributes}>${params}</webmcp-tool>`;
const param = (attributes) => `<webmcp-param ${attributes}></webmcp-param>`;
const done = { '/api': json({ done: true }) };

/** The one request that a call makes. */
async function requestOf(html, input, options) {
  const site = await openSite(html, { routes: done, ...options });
  await site.call('api', input);
  expect(site.requests).to.have.length(1);
  return site.requests[0];
}

async function outcomeOf(answer, attributes = '') {
  const site = await openSite(tool(`src="/api" ${attributes}`), { routes: { '/api': answer } });
  return site.call('api');
}

describe('<webmcp-tool src>', () => {
  describe('the request', () => {
    it('has placeholders as required parameters, and the others in the query', async () => {
      const html = tool(
        'src=" /books/{ id }?lang=en%20gb&q=%7Bq%7D "',
        param('name="tags[]" type="array"') +
          param('name="page" type="INT" default="1"') +
          param('name="note"'),
      );
      const site = await openSite(html);
      const schema = await site.schema('api');
      expect([Object.keys(schema.properties), schema.required]).to.deep.equal([
        ['id', 'q', 'tags', 'page', 'note'],
        ['id', 'q'],
      ]);
      await site.call('api', { id: 'a/b?c#d é', q: '1&admin=1', tags: ['x', 'y z'], note: null });
      expect(site.requests[0].url).to.equal(
        '/books/a%2Fb%3Fc%23d%20%C3%A9?lang=en%20gb&q=1%26admin%3D1&tags%5B%5D=x&tags%5B%5D=y+z&page=1',
      );
    });

    it('takes a number for a placeholder', async () => {
      expect((await requestOf(tool('src="/books/{id}"'), { id: 42 })).url).to.equal('/books/42');
    });

    it('has a JSON body that keeps the types', async () => {
      const params = param('name="count" type="integer"') + param('name="gift" type="boolean"');
      const request = await requestOf(tool('src="/orders/{id}" method=" Patch "', params), {
        id: '7',
        count: 2,
        gift: false,
      });
      expect(request).to.include({ method: 'PATCH', url: '/orders/7', body: '{"count":2,"gift":false}' });
      expect(request.headers['content-type']).to.equal('application/json');
    });

    it('has a form body with enctype', async () => {
      const post = (enctype) =>
        requestOf(tool(`src="/api" method="post" enctype="${enctype}"`, param('name="user[name]"')), {
          user_name: 'A & B',
        });
      expect((await post('Application/X-WWW-Form-Urlencoded')).body).to.equal('user%5Bname%5D=A+%26+B');
      const { headers, body } = await post('multipart/form-data');
      expect(body)
        .to.contain(headers['content-type'].split('boundary=')[1])
        .and.contain('name="user[name]"\r\n\r\nA & B');
    });

    for (const headers of [
      '{"X-WP-Nonce": "a:1"}',
      '{“X-WP-Nonce”: “a:1”}',
      '\n  Accept: text/csv\n  X-WP-Nonce : a:1\n',
    ]) {
      it(`carries headers written as ${JSON.stringify(headers)}`, async () => {
        expect((await requestOf(tool(`src="/api" headers='${headers}'`))).headers['x-wp-nonce']).to.equal(
          'a:1',
        );
      });
    }

    it('is not made with a bad, missing or undeclared argument', async () => {
      const site = await openSite(
        tool('src="/api/{id}" method="POST"', param('name="count" type="integer" min="1"')),
      );
      for (const [input, name] of [
        [{ id: 'a', count: 0 }, 'count'],
        [{}, 'id'],
        [{ id: 'a', is_admin: true }, 'is_admin'],
      ]) {
        const { status, fields } = await site.call('api', input);
        expect([status, fields.map((field) => field.name)]).to.deep.equal(['invalid', [name]]);
      }
      expect(site.requests).to.deep.equal([]);
    });

    it('is not made with a value that would climb the path or change the origin', async () => {
      const site = await openSite(tool('src="/{a}/{b}"'));
      for (const a of ['', '.', '..', '../admin', '..\\admin', '%2e%2E', '%252e%252e%252fadmin', 'x/..;/y']) {
        expect(await site.call('api', { a, b: 'b' }), a).to.include({ status: 'invalid' });
      }
      expect(site.requests).to.deep.equal([]);
    });

    it("keeps the author's query when the schema lets any key in", async () => {
      const html = tool(`src="/api?status=public" input-schema='{"additionalProperties": true}'`);
      expect((await requestOf(html, { status: 'draft', q: 'x' })).url).to.equal('/api?status=public&q=x');
    });
  });

  describe('the CSRF token', () => {
    const post = tool('src="/api" method="POST"');
    const rails = '<meta name="csrf-token" content="t0ken">';
    afterEach(() =>
      ['csrftoken', 'XSRF-TOKEN'].forEach((name) => (document.cookie = `${name}=; path=/; max-age=0`)),
    );

    const conventions = {
      Rails: [rails, 'x-csrf-token'],
      'a Laravel form': ['<input type="hidden" name="_token" value="t0ken">', 'x-csrf-token'],
      "Laravel's cookie": ['<script>document.cookie = "XSRF-TOKEN=t%30ken; path=/"</script>', 'x-xsrf-token'],
      'a Django form': ['<input type="hidden" name="csrfmiddlewaretoken" value="t0ken">', 'x-csrftoken'],
      "Django's cookie": ['<script>document.cookie = "csrftoken=t0ken; path=/"</script>', 'x-csrftoken'],
    };
    for (const [title, [html, header]] of Object.entries(conventions)) {
      it(`is taken from ${title}`, async () => {
        expect((await requestOf(html + post)).headers[header]).to.equal('t0ken');
      });
    }

    it('never goes to another origin, directly or by a redirect', async () => {
      const open = { headers: { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' } };
      const routes = {
        '/other': open,
        '/api': () => ({ status: 307, headers: { location: `${site.otherOrigin}/other` } }),
      };
      const site = await openSite(rails + post, { routes });
      expect((await site.call('api')).status).to.equal('sent');
      site
        .$('main')
        .insertAdjacentHTML(
          'beforeend',
          `<webmcp-tool name="far" description="Calls" autorun method="POST" src="${site.otherOrigin}/other"></webmcp-tool>`,
        );
      await site.call('far');
      const abroad = site.requests.filter(({ path }) => path === '/other');
      expect(abroad.map(({ method }) => method)).to.deep.equal(['OPTIONS', 'POST']);
      expect(JSON.stringify(abroad)).not.to.match(/t0ken|csrf/i);
    });
  });

  describe('the answer', () => {
    it('is data if it is JSON', async () => {
      expect(await outcomeOf(json([{ id: 1 }]))).to.deep.include({
        status: 'ok',
        httpStatus: 200,
        data: [{ id: 1 }],
        text: '[{"id":1}]',
      });
    });

    it('is Markdown if it is HTML: the `result`, else the main content', async () => {
      const page = layout(
        '<p>Intro</p><ul class="hits"><li><a href="t/1">Tea</a></ul><script>parent.ran = true</script>',
      );
      expect((await outcomeOf(page, 'result=" .hits "')).text).to.equal(`- [Tea](/t/1)`);
      expect((await outcomeOf(page)).text).to.match(/^Intro\n\n- \[Tea\]\S+$/);
      expect(window.ran).to.equal(undefined);
    });

    it('is text in its own charset, cut at max-length', async () => {
      const answer = {
        headers: { 'content-type': 'text/plain; charset=iso-8859-1' },
        base64: btoa('\xe9'.repeat(30)),
      };
      expect((await outcomeOf(answer, 'max-length="5"')).text).to.equal(
        'ééééé\n\n[Cut at 5 of 30 characters. Call read_more with offset 5 for more.]',
      );
    });

    it('is an image over MCP', async () => {
      const base64 = 'R0lGODlhAQABAAAAACw=';
      const site = await openSite(tool('src="/api"'), {
        routes: { '/api': { headers: { 'content-type': 'image/gif' }, base64 } },
        mcp: true,
      });
      const { content, structuredContent } = await (
        await site.mcp()
      ).callTool({ name: 'api', arguments: {} });
      expect(JSON.stringify(structuredContent)).to.include('image/gif').and.not.include(base64);
      expect({ ...content[1] }).to.deep.equal({ type: 'image', mimeType: 'image/gif', data: base64 });
    });

    it('is a refusal with its status', async () => {
      expect(await outcomeOf(json({ code: 'rest_forbidden' }, 401))).to.deep.include({
        status: 'rejected',
        httpStatus: 401,
        data: { code: 'rest_forbidden' },
      });
    });

    it('follows a redirect after a POST', async () => {
      const site = await openSite(tool('src="/api" method="POST"'), {
        routes: { '/api': redirect('/thanks'), '/thanks': layout('Thanks') },
      });
      expect(await site.call('api')).to.include({
        status: 'ok',
        text: 'Thanks',
        url: `${location.origin}/thanks`,
      });
    });

    it('is `sent` when the connection drops after a POST, which is not repeated', async () => {
      const site = await openSite(tool('src="/api" method="POST"'), { routes: { '/api': { drop: true } } });
      const { status, text } = await site.call('api');
      expect([status, site.posts.length]).to.deep.equal(['sent', 1]);
      expect(text).to.contain('Do not repeat it');
    });

    it('is read with no violation of a strict CSP, and without loading its resources', async () => {
      const headers = { 'content-security-policy': "script-src 'self'; require-trusted-types-for 'script'" };
      const answer = layout(
        '<p>yes</p><p class="a">no</p><p style="display:none">no</p><img src="/pixel">',
        '<style>@import "/more.css"; .a{display:none}</style>',
      );
      const site = await openSite(tool('src="/api"'), { routes: { '/api': answer }, headers });
      expect((await site.call('api')).text).to.equal('yes');
      expect([site.problems, site.requests.length]).to.deep.equal([[], 1]);
    });

    it('is refused past 10 MB, with the limit named', async () => {
      const { status, text } = await outcomeOf({
        headers: { 'content-type': 'text/plain' },
        body: 'x'.repeat(10_000_001),
      });
      expect(status).not.to.equal('ok');
      expect(text).to.contain('limit of 10 MB');
    });

    it('meets the output schema for a stock client, also when it is a refusal', async () => {
      const schema = {
        type: 'array',
        items: { $ref: '#/$defs/book' },
        $defs: { book: { type: 'object', required: ['id'] } },
      };
      const answers = [json([{ id: 1 }]), json({ error: 'Gone' }, 410), json([{}])];
      const site = await openSite(tool(`src="/api" output-schema='${JSON.stringify(schema)}'`), {
        routes: { '/api': () => answers.shift() },
        mcp: true,
      });
      const client = await site.mcp();
      expect((await client.listTools()).tools[0].outputSchema.properties.data.type).to.equal('array');
      const call = async () => (await client.callTool({ name: 'api', arguments: {} })).structuredContent;
      expect((await call()).data[0].id).to.equal(1);
      expect({ ...(await call()) }).to.include({ status: 'rejected', text: '{"error":"Gone"}' });
      expect((await call()).text).to.contain('does not match its output schema');
    });
  });
});
