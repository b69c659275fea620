import type { JsonSchema } from '../../../core/tool.js';
import type { Control } from '../../../dom/controls.js';
import { enumSchema, fileSchema, textSchema, WRITTEN_AS } from '../../model/schema.js';
import type { Widget } from '../../model/widget.js';
import { ariaNumber, inputTypeOf, segmentsByUnit } from '../segments.js';
import { takesTime } from './text-boxes.js';

function choiceSchema({ options, multiple }: Widget, notes: string[]): JsonSchema {
  if (!options) {
    notes.push(multiple ? 'Give the label of each' : 'Give the label of an option');
  }
  const one = options ? enumSchema(options, notes) : { type: 'string' };
  return multiple ? { type: 'array', items: one } : one;
}

function dateSchema(type: string, notes: string[], notation?: string): JsonSchema {
  const iso = WRITTEN_AS[type]!;
  notes.push(`As ${iso}${notation && notation !== iso ? `, which is entered as ${notation}` : ''}`);
  return { type: 'string', format: type === 'date' ? type : undefined };
}

export function widgetSchema(widget: Widget, notes: string[]): JsonSchema {
  const { kind, surface, parts, backing, notation } = widget;
  const bound = (name: 'min' | 'max'): number | undefined =>
    Number.isNaN(ariaNumber(surface, name)) ? undefined : ariaNumber(surface, name);
  switch (kind) {
    case 'list':
    case 'radios':
    case 'two-lists':
      return choiceSchema(widget, notes);
    case 'toggle':
      return { type: 'boolean' };
    case 'slider':
      return { type: 'number', minimum: bound('min'), maximum: bound('max') };
    case 'segments':
      return dateSchema(inputTypeOf(segmentsByUnit(parts)), notes);
    case 'date':
      return dateSchema(notation?.includes('HH') ? 'datetime-local' : 'date', notes, notation);
    case 'drop': {
      const file = fileSchema(backing[0] ?? (surface as Control), notes);
      return backing[0]?.multiple ? { type: 'array', items: file } : file;
    }
    case 'editor':
      notes.push('Replaces the whole text. Give plain text, or HTML that starts with a block such as <p>');
      return { type: 'string' };
    case 'code':
      notes.push('Replaces the whole text');
      return { type: 'string' };
    default:
      if (takesTime(surface as Control)) notes.push('As HH:MM');
      if (kind === 'suggest') notes.push('The suggestion with this text is picked');
      return textSchema(surface as Control, (surface as Control).type, notes);
  }
}
