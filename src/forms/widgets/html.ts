/** Text for a rich editor is HTML only if it starts with a block, so that "a <b> c" stays text. */
export const looksLikeHtml = (text: string): boolean =>
  /^\s*<(p|div|h[1-6]|ul|ol|blockquote|pre|table|figure)[\s>]/i.test(text);
