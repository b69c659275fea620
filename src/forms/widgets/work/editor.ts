// Rich-text and code editors: select everything, then paste.
// A paste keeps indentation, which typing would not.
import type { Widget } from '../../model/widget.js';
import { codeModelOf, editableOf } from '../editor-text.js';
import { looksLikeHtml } from '../html.js';
import type { Hands } from './hands.js';

const COMMAND_KEY = /Mac|iP/.test(navigator.platform) ? { metaKey: true } : { ctrlKey: true };

/**
 * An editor with a model of its own selects in that, on its shortcut or once the browser has reported the new
 * selection.
 */
async function selectEverything(editable: HTMLElement, hands: Hands): Promise<void> {
  await hands.enter(editable);
  await hands.waitFor(() => true);
  if (editable.isContentEditable) {
    await hands.selectAll(editable);
    await hands.act(() => editable.ownerDocument.dispatchEvent(new Event('selectionchange')));
  }
  if (!(await hands.key(editable, 'a', COMMAND_KEY)) && editable.isContentEditable) {
    await hands.edit(editable, 'selectAll');
    await hands.act(() => editable.ownerDocument.dispatchEvent(new Event('selectionchange')));
  }
  await hands.waitFor(() => true);
}

/** Says whether the editor took the paste. */
async function paste(editable: HTMLElement, text: string, isHtml: boolean, hands: Hands): Promise<boolean> {
  const view = editable.ownerDocument.defaultView!;
  const data = new view.DataTransfer();
  data.setData('text/plain', isHtml ? text.replace(/<[^>]*>/g, '') : text);
  if (isHtml) data.setData('text/html', text);
  const flags = { bubbles: true, cancelable: true, composed: true };
  // Firefox and Safari drop the data that is given to these constructors.
  const fire = (event: Event, key: string): Promise<boolean> =>
    hands.act(() => editable.dispatchEvent(Object.defineProperty(event, key, { value: data })));
  return (
    !(await fire(new view.ClipboardEvent('paste', flags), 'clipboardData')) ||
    !(await fire(
      new view.InputEvent('beforeinput', { ...flags, inputType: 'insertFromPaste' }),
      'dataTransfer',
    ))
  );
}

export async function workEditor(
  widget: Widget,
  text: string,
  hands: Hands,
  holds: () => boolean,
): Promise<void> {
  const editable = editableOf(widget.surface);
  const isHtml = widget.kind === 'editor' && looksLikeHtml(text);
  const before = widget.read();
  const byPaste = async (): Promise<boolean> => text !== '' && paste(editable, text, isHtml, hands);
  const byTyping = async (): Promise<boolean> => {
    if (!text) await hands.clear(editable);
    else if (isHtml) await hands.edit(editable, 'insertHTML', text);
    else await hands.insert(editable, text);
    return true;
  };
  for (const enterText of [byPaste, byTyping]) {
    await selectEverything(editable, hands);
    const wasTaken = await enterText();
    // The old text may have the same words, and differ only in its punctuation or formatting.
    if (wasTaken && ((await hands.waitFor(() => widget.read() !== before && holds())) || holds())) break;
  }
  if (!holds()) await hands.act(() => codeModelOf(widget)?.setValue?.(text));
  await hands.leave();
}
