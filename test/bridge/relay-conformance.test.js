// The official conformance suite, with its fixture tools served from a page.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import http from 'node:http';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import { createScope, listen, stdioAgent, tempFolder, TOKEN } from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

/**
 * The rest need logging, completion, sampling, elicitation, resources or prompts; server-sse-polling scores
 * no checks.
 */
const scenarios = [
  ...[
    'server-initialize',
    'ping',
    'tools-list',
    'json-schema-2020-12',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
  ],
  ...['simple-text', 'image', 'audio', 'embedded-resource', 'mixed-content', 'error', 'with-progress'].map(
    (name) => `tools-call-${name}`,
  ),
];

function registerFixtures(tool) {
  const text = { type: 'text', text: 'Some text' };
  const image = {
    type: 'image',
    mimeType: 'image/png',
    data: document.createElement('canvas').toDataURL().split(',')[1],
  };
  const resource = {
    type: 'resource',
    resource: { uri: 'test://resource', mimeType: 'text/plain', text: 'A resource' },
  };
  tool('test_simple_text', () => text.text);
  tool('test_image_content', () => ({ content: [image] }));
  tool('test_audio_content', () => ({
    content: [{ type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') }],
  }));
  tool('test_embedded_resource', () => ({ content: [resource] }));
  tool('test_multiple_content_types', () => ({ content: [text, image, resource] }));
  tool('test_error_handling', () => Promise.reject(new Error('It failed')));
  tool('test_tool_with_progress', async (_, { progress }) => {
    for (const step of [0, 50, 100]) {
      progress({ progress: step, total: 100 });
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return 'Done';
  });
  tool('json_schema_2020_12_tool', () => '', {
    inputSchema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { address: { type: 'object', properties: { city: { type: 'string' } } } },
      properties: { address: { $ref: '#/$defs/address' } },
      additionalProperties: false,
    },
  });
}

describe('@modelcontextprotocol/conformance', () => {
  const scope = createScope();
  let url;

  before(async () => {
    const [agent, browser, site] = await Promise.all([
      stdioAgent(scope, { flags: ['--http'] }),
      startBrowser(scope),
      startSite(scope),
    ]);
    await browser.open(
      scope,
      site.page('', { head: libraryTag(agent.port), script: `(${registerFixtures})(tool);` }),
    );
    await agent.tool('json_schema_2020_12_tool');
    // The suite cannot send a token. This adds one, and passes on all else, Host and Origin too.
    const proxy = http.createServer((request, response) => {
      const headers = { ...request.headers, authorization: `Bearer ${TOKEN}` };
      const onward = http.request(
        {
          host: '127.0.0.1',
          port: agent.port,
          path: request.url,
          method: request.method,
          headers,
          agent: false,
        },
        (answer) => {
          response.writeHead(answer.statusCode, answer.headers).flushHeaders();
          answer.pipe(response);
        },
      );
      request.pipe(onward).on('error', () => response.destroy());
    });
    url = `http://127.0.0.1:${await listen(scope, proxy)}/mcp`;
  });
  after(scope.end);

  for (const scenario of scenarios) {
    it(scenario, async () => {
      const args = ['server', '--url', url, '--scenario', scenario];
      const { stdout } = await promisify(execFile)(path.resolve('node_modules/.bin/conformance'), args, {
        cwd: tempFolder(),
      });
      assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    });
  }
});
