// A site whose shared template has <webmcp-site>.
import { layout, openSite, until } from './site.js';

/** A page of that site. */
export const sitePage = (main, attributes = '') => layout(`${main}<webmcp-site ${attributes}></webmcp-site>`);

export const openWholeSite = (main, attributes = '', options) =>
  openSite(`${main}<webmcp-site ${attributes}></webmcp-site>`, options);

const FIXED = /^(read_page|open_page|press_button|last_outcome)$/;

/** The names of the page's tools, other than the fixed ones, in the order of the alphabet. */
export const ownTools = async (site) =>
  [...(await site.tools())].flatMap(({ name }) => (FIXED.test(name) ? [] : name)).sort();

export const dialogOf = (site) =>
  until(() => site.$('webmcp-confirm')?.shadowRoot.querySelector('dialog[open]'));
export const answerDialog = async (site, part) =>
  site.click((await dialogOf(site)).querySelector(`[part~=${part}]`));
