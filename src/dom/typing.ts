const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Enter: 13,
  Escape: 27,
  ' ': 32,
  PageUp: 33,
  PageDown: 34,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  ',': 188,
  '-': 189,
  '.': 190,
  '/': 191,
};

/**
 * Fires one key event, with the numeric codes that older widgets read. Says whether the page let it through.
 */
export function fireKey(element: Element, type: string, key: string, init?: KeyboardEventInit): boolean {
  const isPlain = /^[a-z\d]$/i.test(key);
  const charCode =
    type !== 'keypress' ? 0 : KEY_CODES[key] && key.length > 1 ? KEY_CODES[key] : key.codePointAt(0)!;
  const keyCode = charCode || (KEY_CODES[key] ?? (isPlain ? key.toUpperCase().charCodeAt(0) : 0));
  const code = isPlain ? (/\d/.test(key) ? 'Digit' : 'Key') + key.toUpperCase() : key.length > 1 ? key : '';
  const flags = { bubbles: true, cancelable: true, composed: true };
  return element.dispatchEvent(
    new KeyboardEvent(type, { ...flags, key, code, keyCode, which: keyCode, charCode, ...init }),
  );
}

/**
 * React hides the element's own `value` and `checked` behind trackers, and notices only what gets past them.
 */
export function setNatively(control: Element, property: 'value' | 'checked', value: unknown): void {
  Reflect.set(Object.getPrototypeOf(control), property, value, control);
}

export function fireInput(element: Element, type: string, inputType: string, data: string | null): boolean {
  const cancelable = type === 'beforeinput';
  return element.dispatchEvent(
    new InputEvent(type, { bubbles: true, composed: true, cancelable, inputType, data }),
  );
}

export const fireChange = (control: Element): boolean =>
  control.dispatchEvent(new Event('change', { bubbles: true }));

/** Replaces an input's text in one edit, between the events of its last key. */
export function replaceText(input: Element, text: string): void {
  const key = [...text.slice(-2)].pop()?.trim() || 'Unidentified';
  fireKey(input, 'keydown', key);
  setNatively(input, 'value', text);
  fireInput(input, 'input', 'insertText', text);
  fireKey(input, 'keyup', key);
}

/** The two events of gaining or losing the focus, without moving it. */
export function fireFocus(element: Element, gains: boolean): void {
  element.dispatchEvent(new FocusEvent(gains ? 'focus' : 'blur', { composed: true }));
  element.dispatchEvent(new FocusEvent(gains ? 'focusin' : 'focusout', { bubbles: true, composed: true }));
}

/** Leaves exactly the options of these values selected, with the events of a person's choice. */
export function selectValues(select: HTMLSelectElement, values: string[]): void {
  const wanted = new Set(values);
  const options = [...select.options];
  if (select.multiple) for (const option of options) option.selected = wanted.has(option.value);
  else select.selectedIndex = options.findIndex((option) => wanted.has(option.value));
  announce(select);
}

export function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

export function announce(control: Element): void {
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  fireChange(control);
}
