import { messageOf, mistake } from '../core/errors.js';

/** The value of an attribute that holds JSON, or of its property, which may hold the value itself. */
export function jsonOf(attribute: string, value: unknown): unknown {
  if (typeof value !== 'string') return value ?? undefined;
  // An editor has curled the quotes if no straight one is left.
  const json = (value.includes('"') ? value : value.replace(/[“”„″]/g, '"')).replace(/\u00A0/g, ' ').trim();
  try {
    return json ? JSON.parse(json) : undefined;
  } catch (error) {
    throw mistake(
      'bad-json',
      `${attribute} is not JSON (${messageOf(error)}). Use double quotes inside, and single quotes around it.`,
    );
  }
}
