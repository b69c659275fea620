/** Digits grouped as cards print them, and not part of a URL, a decimal or an IBAN. */
const CANDIDATE =
  /\b(?<![/=]|\d[.-]|[A-Z]{2}\d\d (?:\w{4} ){0,4})\d{4}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})\b/g;
/** Visa, Mastercard, Discover, UnionPay and JCB have 16 digits, American Express 15, Diners Club 14. */
const ISSUED = /^((?=\d{16}$)(4|5[1-5]|2[2-7]|6[0245]|35)|(?=\d{15}$)3[47]|(?=\d{14}$)3[068])/;

function passesLuhn(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, index) => Number(digit) * (index % 2 ? 2 : 1));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** Leaves the last four digits of each payment card number, as a receipt does. */
export const maskCardNumbers = (text: string): string =>
  text.replace(CANDIDATE, (found) => {
    const digits = found.replace(/\D/g, '');
    return ISSUED.test(digits) && passesLuhn(digits) ? `•••• ${digits.slice(-4)}` : found;
  });
