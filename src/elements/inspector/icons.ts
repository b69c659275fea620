import { html, type TemplateResult } from 'lit';

const icon = (path: string): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;

const WINDOW =
  'M3.5 2.5h9a1.5 1.5 0 0 1 1.5 1.5v8a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 12V4a1.5 1.5 0 0 1 1.5-1.5z';

export const icons = {
  logo: html`<span class="logo">${icon('M5 4.5 1.5 8 5 11.5m6-7L14.5 8 11 11.5M8 7.4a.6.6 0 1 0 0 1.2a.6.6 0 1 0 0-1.2')}</span>`,
  left: icon(`${WINDOW}M6 2.5v11`),
  right: icon(`${WINDOW}M10 2.5v11`),
  bottom: icon(`${WINDOW}M2 10h12`),
  close: icon('m4 4 8 8m0-8-8 8'),
  chevron: icon('m6 4 4 4-4 4'),
  search: icon('M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9m3.3 7.8 3.2 3.2'),
  run: icon('M5 3.5v9L12.5 8z'),
  point: icon('M3 2.5 13 7l-4.3 1.7L7 13z'),
  add: icon('M8 3.5v9M3.5 8h9'),
  copy: icon('M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1'),
  download: icon('M8 2.5v8m-3-3 3 3 3-3M3 13.5h10'),
  clear: icon('M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .5 9h7l.5-9'),
  locate: icon('M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M8 1.5v4m0 5v4M1.5 8h4m5 0h4'),
};
