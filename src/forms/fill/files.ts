import { isObject } from '../../core/json.js';
import type { Control } from '../../dom/controls.js';

export const FILE_SHAPE = 'a file as {name, type, base64}';

function isAccepted({ name, type }: File, accept: string): boolean {
  const entries = accept.toLowerCase().match(/[^\s,]+/g) ?? [];
  const matches = (entry: string): boolean =>
    entry.startsWith('.')
      ? name.toLowerCase().endsWith(entry)
      : entry === '*/*' || (entry.endsWith('/*') ? type.startsWith(entry.slice(0, -1)) : type === entry);
  return !entries.length || entries.some(matches);
}

function decode(base64: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    const binary = atob(base64.replace(/^data:[^,]*,/, ''));
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

/** The file to attach for `given`, or a message. */
export function fileFor(control: Control, given: unknown): { file: File } | { message: string } {
  if (!isObject(given) || typeof given.name !== 'string' || !given.name || typeof given.base64 !== 'string') {
    return { message: `must be ${FILE_SHAPE}` };
  }
  const bytes = decode(given.base64);
  if (!bytes) return { message: 'has a base64 that is not valid Base64' };
  // A picked file has no path, and the same file must compare as equal when the field is checked again.
  const file = new File([bytes], given.name.split(/[\\/]/).pop()!, {
    type: String(given.type ?? ''),
    lastModified: 0,
  });
  if (!isAccepted(file, control.accept ?? '')) {
    return { message: `must be a file whose name or type fits ${control.accept}` };
  }
  // PHP's convention for the server's limit.
  const limit = Number(control.closest('form')?.querySelector<Control>('[name=MAX_FILE_SIZE]')?.value);
  return file.size > limit ? { message: `must be a file of at most ${limit} bytes` } : { file };
}
