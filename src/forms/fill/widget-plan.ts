// Checks an argument against a widget, as far as that can be done without touching it.
import type { Control } from '../../dom/controls.js';
import { describeChoices, matchChoice } from '../model/choices.js';
import type { Field } from '../model/field.js';
import type { Widget } from '../model/widget.js';
import { dayOf, ISO_DATE } from '../widgets/dates.js';
import { looksLikeHtml } from '../widgets/html.js';
import { searchBoxOf } from '../widgets/options.js';
import { ariaNumber, inputTypeOf, segmentsByUnit } from '../widgets/segments.js';
import { FILE_SHAPE, fileFor } from './files.js';
import { safeHtml } from './safe-html.js';
import type { Planned } from './state.js';
import { describeText, textFor } from './text-values.js';

type Plan = Planned | { message: string };

/** The native control that takes the same values, so that the browser can judge them. */
function likeNative(field: Field, { kind, surface, parts }: Widget): [Field, Control] {
  if (kind === 'text' || kind === 'suggest') {
    return [{ ...field, type: (surface as Control).type }, surface as Control];
  }
  const control = document.createElement('input');
  if (kind === 'slider') {
    control.step = 'any';
    for (const bound of ['min', 'max'] as const) {
      if (!Number.isNaN(ariaNumber(surface, bound))) control[bound] = String(ariaNumber(surface, bound));
    }
  }
  const type = {
    slider: 'number',
    date: 'text',
    segments: kind === 'segments' && inputTypeOf(segmentsByUnit(parts)),
  }[kind as string];
  return [{ ...field, type: type || 'textarea' }, control];
}

export function describeWidget(field: Field, widget: Widget): string {
  if (field.kind !== 'value') {
    return widget.options ? describeChoices(widget.options) : 'the label of an option';
  }
  return widget.kind === 'date' ? 'a date written as YYYY-MM-DD' : describeText(...likeNative(field, widget));
}

function choicePlan(field: Field, widget: Widget, given: unknown): Plan {
  const { kind, options, multiple, backing } = widget;
  const isOption = options && 'choice' in matchChoice(options, given);
  const list: unknown[] = Array.isArray(given)
    ? given
    : multiple && typeof given === 'string' && !isOption
      ? given.split(/\s*,\s*/)
      : [given];
  const mayBeMultiple = kind === 'list' && !backing.some(({ localName }) => localName === 'select');
  if (list.some((each) => typeof each === 'object') || (list.length > 1 && !multiple && !mayBeMultiple)) {
    return { message: `must be ${describeWidget(field, widget)}` };
  }
  const allowed = field.param?.options?.map((value) => ({ value, label: value }));
  const held = widget.read() as string[];
  let doubt: string | undefined;
  const values = new Set<string>();
  for (const text of list.map((each) => String(each).trim()).filter(Boolean)) {
    const match =
      options && !held.includes(text) ? matchChoice(options, text) : { choice: { value: text, label: text } };
    const { value, label } = 'choice' in match ? match.choice : { value: text, label: text };
    if (allowed && !allowed.some((each) => each.value === value || each.value === label)) {
      return { message: `must be ${describeChoices(allowed)}` };
    }
    if ('message' in match) {
      // A search may find more, or make a new option of the text.
      if (kind !== 'list' || !searchBoxOf(widget) || !match.message.startsWith('must')) return match;
      doubt = match.message;
    }
    values.add(value);
  }
  return values.size || kind !== 'radios'
    ? { state: [[...values]], doubt }
    : { message: `must be ${describeWidget(field, widget)}` };
}

function filePlan({ backing: [input], surface }: Widget, given: unknown): Plan {
  const list: unknown[] = [given].flat();
  if (input && !input.multiple && list.length > 1) return { message: `must be ${FILE_SHAPE}, not a list` };
  const files = list.map((file) => fileFor(input ?? (surface as Control), file));
  return (
    files.find((file) => 'message' in file) ?? {
      state: [files.flatMap((each) => ('file' in each ? each.file : []))],
    }
  );
}

export function widgetPlan(field: Field, widget: Widget, given: unknown): Plan {
  if (field.kind === 'file') return filePlan(widget, given);
  if (field.kind !== 'value') return choicePlan(field, widget, given);
  const fit = textFor(...likeNative(field, widget), given);
  if ('message' in fit) return fit;
  const { text } = fit;
  if (
    (widget.kind === 'date' && ISO_DATE.test(text) && !dayOf(text)) ||
    (widget.kind === 'slider' && !text)
  ) {
    return { message: `must be ${describeWidget(field, widget)}` };
  }
  // What the editor holds already is the page's own markup.
  return {
    state: [
      widget.kind === 'editor' && looksLikeHtml(text) && text !== widget.read() ? safeHtml(text) : text,
    ],
  };
}
