// A stock MCP client, given only `serve` and a stored sign-in, works a Django admin that has no markup at
// all.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { installTarball } from '../support/installed.js';
import { commandAgent, createScope, finish, tempFolder } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { startDjango } from './throwaway-django.js';

const LIST = '/admin/club/tool/';
const programs = {
  'the clone': () => undefined,
  'the packed tarball': () => `${installTarball().project}/node_modules/.bin/webmcp-elements`,
};

for (const [source, programOf] of Object.entries(programs)) {
  describe(`Django's admin, served from ${source}`, () => {
    const scope = createScope();
    let django, agent, program;
    after(() => scope.end());
    before(async () => {
      django = await startDjango(scope);
      const state = `${tempFolder()}/state.json`;
      const person = await startBrowser(scope);
      await django.signIn(await person.context.newPage());
      await person.context.storageState({ path: state });
      await person.context.close();
      const args = ['serve', `${django.url}/admin/`, '--storage-state', state, '--autosubmit'];
      program = programOf();
      agent = await commandAgent(scope, args, { program });
    });

    const call = (name, input) => agent.outcome('webmcp_call_tool', { name, arguments: input });
    const rowOf = (id) => django.sql(`select name, code, deposit, notes from club_tool where id = ${id}`)[0];
    /** As a model would, picks the tool that takes this argument. */
    const toolTaking = async (key) =>
      (await agent.pageTools()).find(({ inputSchema }) => inputSchema.properties[key]).name;

    async function open(url, key) {
      await call('open_page', { url });
      django.posts.length = 0;
      return toolTaking(key);
    }

    it('finds a record by its links, edits it, is refused and corrects', async () => {
      const linkIn = ({ text }, label) => new RegExp(`\\[${label}\\]\\((.*?)\\)`).exec(text)[1];
      const list = await call('open_page', { url: linkIn(await call('read_page'), 'Tools') });
      const edit = await open(linkIn(list, 'Ladder'), 'deposit');
      const refusal = await call(edit, { code: 'T2', deposit: 12.5, submit_button: 'Save' });
      assert.deepEqual([refusal.status, refusal.fields.map(({ name }) => name)], ['rejected', ['code']]);
      const saved = await call(edit, { code: 'T9', submit_button: 'Save' });
      assert.equal(saved.status, 'ok', saved.text);
      assert.deepEqual(rowOf(1), ['Ladder', 'T9', 12.5, 'First line\r\nSecond line']);
      assert.deepEqual(django.posts, [`${LIST}1/change/ 200`, `${LIST}1/change/ 302`]);
    });

    it('adds a record on the page that saving another has led to', async () => {
      const edit = await open(`${LIST}2/change/`, 'deposit');
      const first = await call(edit, { name: 'Cordless drill', submit_button: 'Save and add another' });
      const second = await call(await toolTaking('deposit'), {
        name: 'Rake',
        code: 'T5',
        deposit: 2,
        submit_button: 'Save',
      });
      assert.deepEqual([first.status, second.status], ['ok', 'ok'], second.text);
      assert.deepEqual([rowOf(2)[0], rowOf(5)[0]], ['Cordless drill', 'Rake']);
    });

    it('is not ok for an action on no rows, and deletes through the confirmation page', async () => {
      const act = await open(LIST, 'action');
      assert.equal((await call(act, { action: 'delete_selected' })).status, 'sent');
      const asked = await call(act, { action: 'delete_selected', _selected_action: ['3'] });
      assert.match(asked.text, /Are you sure/);
      assert.equal(rowOf(3)[0], 'Wheelbarrow');
      assert.equal((await call(asked.tools[0].name, {})).status, 'ok');
      assert.deepEqual([rowOf(3), django.posts.length], [undefined, 3]);
    });

    it('says that a sign-in is needed when none is stored', async (t) => {
      const { code, log } = await finish(t, ['tools', `${django.url}/admin/`], { program });
      assert.equal(code, 1);
      assert.match(log, /leads to a sign-in page/);
    });
  });
}
