// A stock MCP client on the relay works a real Django admin, and the database is the judge.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { createScope, stdioAgent, until } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { SCRIPT_PATH, startDjango } from './throwaway-django.js';

const TOOLS = {
  edit_tool: 'for="#tool_form" autosubmit',
  act_on_tools: 'for="#changelist-form" autosubmit',
  confirm_deletion: 'for=".delete-confirmation #content form"',
};

describe("Django's admin, through the relay", () => {
  const scope = createScope();
  let django, agent, tab;
  after(() => scope.end());
  before(async () => {
    agent = await stdioAgent(scope);
    const elements = Object.entries(TOOLS).map(
      ([name, attributes]) =>
        `<webmcp-form-tool name="${name}" description="Test" optional ${attributes}></webmcp-form-tool>`,
    );
    django = await startDjango(
      scope,
      `<script src="${SCRIPT_PATH}" data-webmcp-relay="${agent.port}"></script>${elements.join('')}`,
    );
    tab = await (await startBrowser(scope)).open(scope, 'about:blank');
    await django.signIn(tab);
  });

  async function open(path, tool) {
    await tab.goto(`${django.url}/admin/club/tool/${path}`);
    await until(async () =>
      (await agent.pageTools()).some(({ name, url }) => name === tool && url === tab.url()),
    );
    django.posts.length = 0;
  }
  const call = async (name, input) =>
    (await agent.call('webmcp_call_tool', { name, arguments: input })).structuredContent;
  const rowOf = (id) => django.sql(`select name, code, deposit, notes from club_tool where id = ${id}`)[0];

  it('edits, is refused and corrects, with one answer for each call', async () => {
    await open('1/change/', 'edit_tool');
    const refusal = await call('edit_tool', { code: 'T2', deposit: 12.5, submit_button: 'Save' });
    assert.deepEqual(
      [refusal.status, refusal.next, refusal.fields.map(({ name }) => name)],
      ['rejected', undefined, ['code']],
    );
    assert.match(refusal.fields[0].message, /already exists/);
    assert.deepEqual(refusal.tools.find(({ name }) => name === 'edit_tool').values, {
      name: 'Ladder',
      code: 'T2',
      deposit: 12.5,
      notes: 'First line\nSecond line',
    });
    assert.deepEqual(rowOf(1).slice(0, 3), ['Ladder', 'T1', 10]);

    const saved = await call('edit_tool', { code: 'T9', submit_button: 'Save' });
    assert.equal(saved.status, 'ok', saved.text);
    assert.deepEqual(rowOf(1), ['Ladder', 'T9', 12.5, 'First line\r\nSecond line']);
    assert.deepEqual(django.posts, ['/admin/club/tool/1/change/ 200', '/admin/club/tool/1/change/ 302']);
    assert.equal(tab.url(), `${django.url}/admin/club/tool/`);
    assert.match(await tab.locator('.messagelist').innerText(), /changed successfully/);
  });

  it('gives the next call to the next page, and not to the record just saved', async () => {
    await open('2/change/', 'edit_tool');
    const first = await call('edit_tool', { name: 'Cordless drill', submit_button: 'Save and add another' });
    const second = await call('edit_tool', { name: 'Rake', code: 'T5', deposit: 2, submit_button: 'Save' });
    assert.deepEqual([first.status, second.status], ['ok', 'ok']);
    assert.deepEqual([rowOf(2)[0], rowOf(5)[0]], ['Cordless drill', 'Rake']);
  });

  it('is not ok for an action on no rows', async () => {
    await open('', 'act_on_tools');
    const { status, text } = await call('act_on_tools', { action: 'delete_selected' });
    assert.equal(status, 'sent');
    assert.match(text, /No items have been changed/);
  });

  it('deletes through the confirmation page, once the person has pressed there', async () => {
    await open('', 'act_on_tools');
    const asked = await call('act_on_tools', { action: 'delete_selected', _selected_action: ['3'] });
    assert.deepEqual([asked.status, asked.tools.map(({ name }) => name)], ['sent', ['confirm_deletion']]);
    assert.match(asked.text, /Are you sure/);
    const deleting = call('confirm_deletion', {});
    await tab.locator('webmcp-notice[status=filled]').waitFor();
    assert.equal(rowOf(3)[0], 'Wheelbarrow');
    await tab.getByRole('button', { name: /sure/ }).click();
    assert.equal((await deleting).status, 'ok');
    assert.equal(rowOf(3), undefined);
    assert.equal(django.posts.length, 2);
  });

  it('is not ok when the session has ended', async () => {
    await open('4/change/', 'edit_tool');
    await tab.context().clearCookies({ name: 'sessionid' });
    const { status, text } = await call('edit_tool', { name: 'Lost', submit_button: 'Save' });
    assert.deepEqual([status, rowOf(4)[0]], ['sent', 'Hedge trimmer']);
    assert.match(text, /sign in/);
  });
});
