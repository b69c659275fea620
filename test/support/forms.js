import { expect } from '@open-wc/testing';
import { layout, openSite, redirect, until } from './site.js';

export const post = (fields, attributes = '') =>
  `<form method="post" action="/submit" ${attributes}>${fields}<button id="go">Send</button></form>`;
export const input = (label, name, attributes = '') =>
  `<label>${label} <input name="${name}" ${attributes}></label>`;
export const select = (label, name, options, attributes = '') =>
  `<label>${label} <select name="${name}" ${attributes}>${Object.entries(options)
    .map(([value, text]) => `<option value="${value}">${text}</option>`)
    .join('')}</select></label>`;

/**
 * Opens `html` with a tool named "t" on its forms.
 * By default a POST leads to a page that says "Saved as order 77".
 */
export function openForm(html, { tool = 'autosubmit stay', routes, ...options } = {}) {
  const target = /\bfor=/.test(tool) ? '' : 'for="main form"';
  return openSite(
    `${html}<webmcp-form-tool name="t" description="Test" ${target} ${tool}></webmcp-form-tool>`,
    {
      ...options,
      routes: { '/submit': redirect('/done'), '/done': layout('<p>Saved as order 77</p>'), ...routes },
    },
  );
}

export const propertiesOf = async (html, options) =>
  (await (await openForm(html, options)).schema('t')).properties;

/** Calls the tool, expects success, and gives the one body that the server got. */
export async function bodyAfter(site, args) {
  const outcome = await site.call('t', args);
  expect(outcome.status, outcome.text).to.equal('ok');
  expect(site.posts).to.have.length(1);
  return site.posts[0].body;
}

/** Calls the tool, expects a refusal that sent nothing, and gives the messages by field. */
export async function refusalOf(site, args) {
  const outcome = await site.call('t', args);
  expect(outcome.status, outcome.text).to.equal('invalid');
  expect(site.posts).to.eql([]);
  return Object.fromEntries(outcome.fields.map(({ name, message }) => [name, message]));
}

export const noticeOf = (site, status) => until(() => site.$(`webmcp-notice[status=${status}]`)?.shadowRoot);

/** Starts a call that waits for the person. */
export async function startWaiting(site, args, options) {
  const outcome = site.call('t', args, options);
  return { outcome, notice: await noticeOf(site, 'filled') };
}

/** An answer that the test gives when it chooses. */
export function heldAnswer() {
  const { promise: arrived, resolve: arrive } = Promise.withResolvers();
  const { promise: answer, resolve: release } = Promise.withResolvers();
  const route = () => {
    arrive();
    return answer;
  };
  return { arrived, release, route };
}
