import { fireChange } from '../../../dom/typing.js';
import { PATIENCE_MS, type Hands } from './hands.js';

/** Types `text` over what the input holds, key by key, and leaves it. */
export async function typeOver(input: HTMLElement, text: string, hands: Hands): Promise<void> {
  await hands.enter(input);
  await hands.waitFor(() => true);
  await hands.clear(input);
  await hands.type(input, text);
  await hands.act(() => fireChange(input));
  await hands.leave();
}

/** A mask takes only its own decimal mark, may fill from the right, and may put in its own separators. */
function spellingsOf(text: string): string[] {
  const isAmount = /^-?\d+(\.\d{1,2})?$/.test(text) && text.length < 15;
  const cents = isAmount ? Number(text).toFixed(2) : text;
  const decimal = /^-?\d+\.\d+$/.test(text) ? text.replace('.', ',') : text;
  return [...new Set([text, decimal, cents.replace(isAmount ? '.' : /[^\p{L}\p{N}]/gu, '')])];
}

/** Tries each way to type a value until the field holds it. */
export async function workMask(
  input: HTMLElement,
  text: string,
  hands: Hands,
  holds: () => boolean,
): Promise<void> {
  for (const spelling of spellingsOf(text)) {
    await typeOver(input, spelling, hands);
    if (await hands.waitFor(holds, PATIENCE_MS.glance)) return;
  }
  // The refusal quotes what the page makes of the value itself.
  if (spellingsOf(text).length > 1) await typeOver(input, text, hands);
}
