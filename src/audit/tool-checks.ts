import type { OmittedField, Tool } from '../core/tool.js';
import { keysFor } from '../forms/model/keys.js';
import type { Finding } from './finding.js';
import { reviewOf } from './provider-rules.js';

const REASONS: Record<OmittedField['reason'], string> = {
  secret: 'Left out because it holds a password, a card number or a one-time code.',
  hidden: 'Left out because it is a hidden input. Its own value is still sent.',
  invisible: 'Left out because a person cannot see it, as with a spam trap. It is sent as it stands.',
  'read-only': 'Left out because it is read-only. Its own value is still sent.',
  disabled: 'Left out because it is disabled, so the browser does not send it.',
  excluded: 'Left out because the exclude attribute names it. It is sent as it stands.',
};

function howToOffer({ name, reason }: OmittedField, { source, element }: Tool): string {
  if (reason === 'excluded') return `To offer it, take ${name} out of exclude.`;
  // The list is split at spaces and commas, and takes a field's key as well as its name.
  const entry = /[\s,"]/.test(name) ? keysFor([name], [])[0] : name;
  const hasOwnElement = source === 'element' && element?.localName === 'webmcp-form-tool';
  const included = [hasOwnElement && element.getAttribute('include')?.trim(), entry].filter(Boolean);
  const place = hasOwnElement ? 'the tool' : 'a <webmcp-form-tool> for this form';
  const include = `set include="${included.join(' ')}" on ${place}`;
  return reason === 'disabled'
    ? `To offer it, enable the field. If the page enables it once another field is filled, ${include}.`
    : `To offer it, ${include}.`;
}

function omittedFields(tool: Tool): Finding[] {
  // The forms of a listing often leave out the same field.
  const distinct = new Map(tool.omitted?.map((field) => [`${field.reason} ${field.name}`, field]));
  return [...distinct.values()].map((field) => ({
    severity: 'info',
    code: field.reason,
    field: field.name,
    problem: REASONS[field.reason],
    fix: howToOffer(field, tool),
    element: field.element,
  }));
}

/** The fields that a tool leaves out, and what providers make of it. */
export const checkTool = (tool: Tool): Finding[] =>
  [...omittedFields(tool), ...reviewOf(tool).findings].map((finding) => ({
    ...finding,
    tool: tool.descriptor.name,
  }));
