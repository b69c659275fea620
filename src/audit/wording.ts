const numbers = new Intl.NumberFormat('en');

export const formatNumber = (number: number): string => numbers.format(number);

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;
