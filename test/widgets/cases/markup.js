// A case is a page with one widget, set up as its manual says:
//   html, app (source to bundle), assets (files of the packages)
//   ready (a selector that matches once the widget is up), delayMs (the page's own waits)
//   args, sends (the decoded body that the server must get)
//   shows ([selector, text] that the person sees at the submit)
//   schema (what the field's schema must include), refuses ([args, words of the refusal])
export const post = (fields, attributes = '') =>
  `<form method="post" action="/submit" ${attributes}><input type="hidden" name="csrf" value="t">${fields}<button id="go">Send</button></form>`;
export const labelled = (label, control) => `<label for="w">${label}</label>${control}`;

export const FRUIT = [
  { value: 'ap', label: 'Apple' },
  { value: 'pe', label: 'Pear' },
  { value: 'pl', label: 'Plum' },
];
export const fruit = JSON.stringify(FRUIT);
export const fruitSelect = (attributes, ...chosen) =>
  labelled(
    'Fruit',
    `<select id="w" name="fruit" style="width:300px" ${attributes}>${FRUIT.map(
      ({ value, label }) =>
        `<option value="${value}" ${chosen.includes(value) ? 'selected' : ''}>${label}</option>`,
    ).join('')}</select>`,
  );

export const JQUERY = 'jquery/dist/jquery.min.js';
export const JQUERY_UI = [
  JQUERY,
  'jquery-ui/dist/jquery-ui.min.js',
  'jquery-ui/dist/themes/base/jquery-ui.css',
];

/** A React form around `fields`, which may use `value` and `setValue`. */
export const react = (imports, fields, initial = 'null') => ({
  html: '<div id="root"></div>',
  ready: '#go',
  app: `import { useState } from 'react'; import { createRoot } from 'react-dom/client'; ${imports};
    const fruit = ${fruit};
    function App() {
      const [value, setValue] = useState(${initial});
      return <form method="post" action="/submit"><input type="hidden" name="csrf" value="t" />${fields}<button id="go">Send</button></form>;
    }
    createRoot(document.getElementById('root')).render(<App />);`,
});

/** A Vue form around `fields`, which may use `value`. */
export const vue = (setUp, fields, initial) => ({
  html: '<div id="root"></div>',
  ready: '#go',
  app: `import { createApp } from 'vue';
    const app = createApp({ data: () => ({ fruit: ${fruit}, value: ${initial} }), template: ${JSON.stringify(post(fields))} });
    ${setUp}; app.mount('#root');`,
});

export const assetTags = (assets = []) =>
  assets
    .map((file) => `/test/widgets/node_modules/${file}`)
    .map((url) =>
      url.endsWith('.css') ? `<link rel="stylesheet" href="${url}">` : `<script defer src="${url}"></script>`,
    )
    .join('');

/** Runs in the page. The text of the visible matches, joined by |. */
export const textShown = (selector, root = document) =>
  [...root.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .map(
      (element) =>
        element.contentDocument?.body.innerText ??
        (element.matches('input') ? element.value : element.innerText),
    )
    .map((text) =>
      text
        .replace(/[\p{Cf}×]/gu, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .join('|');

/** The entries of a body, without the token that every form has. */
export const decoded = (body) =>
  body.startsWith('--')
    ? [...body.matchAll(/; name="(?!csrf)([^"]+)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)\r\n--/gs)]
        .map(([, name, file, value]) => `${name}=${file ? `${file}:` : ''}${value}`)
        .join('&')
    : [...new URLSearchParams(body)]
        .filter(([name]) => name !== 'csrf')
        .map((entry) => entry.join('=').replaceAll('\r\n', '\n'))
        .join('&');
