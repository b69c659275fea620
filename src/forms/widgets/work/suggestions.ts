import { fireChange } from '../../../dom/typing.js';
import type { Widget } from '../../model/widget.js';
import { textIn } from '../looks.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';
import { Picker } from './picker.js';

const LINK = 'a[href]:not([href^="#"])';

/**
 * Types into a text field that suggests, and picks the suggestion with that text.
 * Where an id goes with it, there must be one.
 */
export async function workSuggestions(widget: Widget, text: string, hands: Hands): Promise<void> {
  const { surface, backing } = widget;
  const picker = new Picker(widget, hands);
  const needsPick = backing.length > 0 && text !== '';
  let hasPicked = false;
  try {
    await hands.click(surface);
    await hands.replace(surface, text);
    const option =
      text &&
      (await hands.waitFor(() => picker.look(text), needsPick ? PATIENCE_MS.last : PATIENCE_MS.glance));
    // A suggestion that is a link would leave the form.
    if (option && !option.element.matches(`${LINK},${LINK} *,:has(${LINK})`)) {
      await picker.press(option);
      hasPicked = true;
    } else if (needsPick) {
      // What the start of the text brings is what the refusal lists.
      if (!picker.seen.size) await hands.replace(surface, text.slice(0, 2));
      await hands.waitFor(() => picker.look(text) || picker.seen.size);
      throw picker.unknown(text);
    }
    await hands.act(() => fireChange(surface));
  } finally {
    await picker.close();
  }
  // A field that takes only its suggestions drops other text when it is left.
  if (!hasPicked && textIn(surface).trim() !== text.trim()) throw picker.unknown(text);
  if (needsPick && !(await hands.waitFor(() => widget.carried().some(Boolean)))) {
    throw new Refusal('took the text, but the page did not set the value that goes with it');
  }
}
