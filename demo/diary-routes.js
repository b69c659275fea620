import { escapeHtml, json, page, redirect } from './layout.js';

const entryHtml = ([id, { title, text }]) => `<li>
  <div><h2>${escapeHtml(title)}</h2><p class="lines">${escapeHtml(text)}</p></div>
  <div class="menu">
    <button class="quiet" aria-haspopup="menu" aria-expanded="false" aria-controls="menu-${id}">More</button>
    <div id="menu-${id}" role="menu" hidden><button role="menuitem" data-delete="/diary/${id}">Delete</button></div>
  </div>
</li>`;

/** A page with an editor, and with buttons that a script handles. */
export function diaryRoutes() {
  const entries = new Map([
    [1, { title: 'First frost', text: 'Covered the lettuce.\nThe basil did not make it.' }],
    [2, { title: 'Garlic is in', text: 'Three rows, a hand apart.' }],
  ]);
  let lastId = entries.size;

  const diary = (problem) =>
    page(
      'Garden diary',
      `<h1>Garden diary</h1>
<form class="panel" method="post" action="/diary">
  ${problem ? `<p class="error">${problem}</p>` : ''}
  <label>Title <input name="title" required maxlength="80"></label>
  <div class="editor">
    <span id="text-label">What happened</span>
    <div contenteditable="true" role="textbox" aria-multiline="true" aria-labelledby="text-label"></div>
    <textarea name="text" hidden></textarea>
  </div>
  <button>Add entry</button>
</form>
<p id="diary-status" role="status"></p>
<ul class="hits entries">${[...entries].reverse().map(entryHtml).join('')}</ul>`,
      problem ? 422 : 200,
    );

  return {
    'GET /diary': () => diary(),

    'POST /diary'({ body }) {
      const { title, text } = Object.fromEntries(new URLSearchParams(body));
      if (!title?.trim() || !text?.trim()) return diary('An entry needs a title and some text.');
      entries.set(++lastId, { title, text });
      return redirect('/diary');
    },

    'DELETE /diary/:id': ({ params }) =>
      entries.delete(Number(params.id)) ? json({ success: true }) : json({ error: 'No such entry.' }, 404),
  };
}
