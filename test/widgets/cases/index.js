import dates from './dates.js';
import editors from './editors.js';
import files from './files.js';
import lists from './lists.js';
import toggles from './toggles.js';

export const cases = { ...lists, ...toggles, ...editors, ...dates, ...files };
