import { announce, transferOf } from '../../../dom/typing.js';
import type { Widget } from '../../model/widget.js';
import { all } from '../looks.js';
import { Refusal, type Hands } from './hands.js';

function drop(zone: Element, files: File[]): void {
  const data = transferOf(files);
  // A file that was not dragged from a disk has no entry, and some zones then skip it.
  const items = files.map((file) => ({ kind: 'file', type: file.type, getAsFile: () => file }));
  Object.defineProperty(data, 'items', { value: items });
  for (const type of ['dragenter', 'dragover', 'drop']) {
    const event = new DragEvent(type, { bubbles: true, cancelable: true, composed: true });
    zone.dispatchEvent(Object.defineProperty(event, 'dataTransfer', { value: data }));
  }
}

/** Gives the files to the zone's own input, as its chooser would, or drops them on it. */
export async function workDropZone(
  { surface, backing: [input] }: Widget,
  files: File[],
  hands: Hands,
): Promise<void> {
  if (!files.length) return;
  const errors = (): string[] =>
    all(surface, '[class*=error],[role=alert]')
      .filter((element) => !element.querySelector('[class*=error],img'))
      .map((element) => element.textContent.trim())
      .filter((text) => text && !/^error$/i.test(text));
  const [errorsBefore, htmlBefore] = [errors(), surface.parentElement!.innerHTML];
  await hands.act(() => {
    if (!input) return drop(surface, files);
    input.files = transferOf(files).files;
    announce(input);
  });
  const isListed = (): boolean => files.every(({ name }) => hands.scope.textContent.includes(name));
  await hands.waitFor(isListed);
  const error = errors().find(
    (text) => !errorsBefore.includes(text) && !files.some(({ name }) => text === name),
  );
  if (error) throw new Refusal(`was refused by the page: ${error}`);
  if (!input && surface.parentElement!.innerHTML === htmlBefore) {
    throw new Refusal('was not taken by the drop zone');
  }
}
