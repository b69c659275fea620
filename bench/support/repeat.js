export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
