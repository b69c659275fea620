import { layout, library, openSite, redirect } from './site.js';

export const FIELD = '<label>Name <input name="who"></label>';
export const formWith = (fields = FIELD, action = '/save') =>
  `<form method="post" action="${action}">${fields}<button id="go">Send</button></form>`;
export const toolFor = (attributes = 'autosubmit') =>
  `<webmcp-form-tool name="t" description="Test" for="main form" ${attributes}></webmcp-form-tool>`;

/** A site whose POST leaves a one-time message and redirects to the form at /page again, or to `to`. */
export function openFlashing(
  flash,
  { to = '/page', attributes, banner = '', first = '', script = library } = {},
) {
  let pending = first;
  const take = () => banner + [pending, (pending = '')][0];
  const routes = {
    'GET /page': () => ({ body: layout(take() + formWith() + toolFor(attributes), script) }),
    'GET /account': () => layout(`${take()}<h1>Your account</h1>`),
    'POST /save': ({ body }) => {
      pending = typeof flash === 'function' ? flash(new URLSearchParams(body).get('who')) : flash;
      return redirect(to);
    },
  };
  return openSite('', { routes, script });
}

/** A page that posts its form by script, and runs `then` with the parsed answer as `answer`. */
export const openScripted = (answer, then = '', { html = '', attributes } = {}) =>
  openSite(`${formWith()}<div id="out"></div>${html}${toolFor(attributes)}`, {
    routes: { '/save': answer },
    app: `const form = document.forms[0];
      form.onsubmit = async (event) => {
        event.preventDefault();
        const answer = await (await fetch('/save', { method: 'POST', body: new URLSearchParams(new FormData(form)) })).json();
        ${then}
      };`,
  });

/** Resolves once whatever the page had queued has reached the server. */
export async function settled(site) {
  for (let round = 0; round < 3; round++) await site.window.fetch('/favicon.ico');
}
