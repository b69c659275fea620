// Rows of fields that a button adds.
import type { JsonSchema } from '../../../core/tool.js';
import { byDocumentOrder, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { groupOf, plainLabelOf } from '../../../dom/labels.js';
import { addTo } from '../../../dom/page-index.js';
import type { Field, FieldRules, Rows } from '../../model/field.js';
import { keysFor } from '../../model/keys.js';
import { fieldSchema } from '../../model/schema.js';
import { all, namesOf, PRESSABLE, wordsOf } from '../looks.js';

/** More buttons than this belong to the items of a listing. */
const MAX_LISTS = 20;
const ADDS =
  /^\W*(add|new|another|ajouter|añadir|agregar|adicionar|aggiungi|dodaj|добавить|添加)(?!\p{L})|(hinzufügen|toevoegen|追加)\W*$|^\+\s*\p{L}/iu;
/** These act on the site, or on something other than a row. */
const ADDS_ELSEWHERE = /\bto (cart|bag|basket|list|wish|fav|order|cal)|comment|reply/i;
/**
 * `set-0-title`, `a[0][title]`, `a.0.title`, `a[][title]`, `a[]` and `guest2`, also with a template's mark
 * for the number.
 */
const NUMBERED = /^(.+?)(?:[-_.[](\d+|__\w+?__|new_\w+|NEW_RECORD)(?=[-_.\]]|$)\]?|\[\]|(\d+)$)(.*)$/;

export function findAddButtons(scope: HTMLElement): HTMLElement[] {
  return all(scope, PRESSABLE)
    .filter((button) => {
      const words = wordsOf(button);
      // A submit button with a name or an action asks the server for the row.
      const leaves =
        button.matches('a[href]:not([href^="#"],[href^=javascript],[href=""]),[formaction]') ||
        ((button as Control).type === 'submit' && (button as Control).form);
      // A bare plus is as often that of a quantity.
      const saysAdd = ADDS.test(words) || (words === '+' && /add|more|new/i.test(namesOf(button)));
      return !leaves && saysAdd && !ADDS_ELSEWHERE.test(words);
    })
    .slice(0, MAX_LISTS);
}

interface Cell {
  field: Field;
  row: string;
  column: string;
}

/** A field's place in a list of rows. Each control of a repeated name is a cell of its own. */
function cellsOf(field: Field): { list: string; cells: Cell[] } {
  const [, list = field.name, index, suffix, rest = ''] = NUMBERED.exec(field.name) ?? [];
  const column = rest.replace(/\W+/g, '_').replace(/^_|_$/g, '');
  const row = index ?? suffix;
  if (row !== undefined || field.widget || field.kind !== 'value') {
    return { list, cells: [{ field, row: row ?? '', column }] };
  }
  const kind: Field['kind'] = field.type === 'select' ? 'choice' : field.kind;
  const cells = field.controls.map((control) => ({
    field: { ...field, kind, controls: [control] },
    row: '',
    column,
  }));
  return { list, cells };
}

/** The fields that stand just before the button, in the nearest wrapper of it that has any. */
function fieldsBy(button: Element, fields: Field[], scope: Element): Field[] {
  for (let node = parentElementOf(button); node; node = node === scope ? null : parentElementOf(node)) {
    const inside = fields.filter(({ controls }) => node.contains(controls[0]!));
    const before = inside.filter(({ controls }) => byDocumentOrder(controls[0]!, button) < 0);
    if (inside.length) return before.length ? before.reverse() : inside;
  }
  return [];
}

/** A template's fields, for a list that has no row yet. */
function templateFields(button: Element): Field[] {
  const wrapper = button.closest(':has(template,[data-prototype]),[data-prototype]');
  const source = wrapper?.matches('[data-prototype]')
    ? wrapper
    : wrapper?.querySelector('template,[data-prototype]');
  const html = source?.getAttribute('data-prototype') ?? source?.innerHTML ?? '';
  return [...html.matchAll(/<(?:input(?![^>]*hidden)|select|textarea)[^>]* name="([^"]+)"/g)].map(
    ([, name]) => ({
      key: name!,
      name: name!,
      kind: 'value',
      type: 'text',
      controls: [document.createElement('input')],
      included: false,
      secret: false,
      omitted: 'invisible',
    }),
  );
}

function rowsSchema({ columns, addButton }: Rows, label: string, notes: string[]): JsonSchema {
  notes.push(
    label,
    `One entry for each row, from the first; null keeps a row as it is. Further rows are added by "${wordsOf(addButton)}"`,
  );
  const schemas = columns.map((column): [string, JsonSchema] => {
    const { schema } = fieldSchema({ ...column, name: column.column!, dormant: false }, [column]);
    // The default is that of one row, and so is any label before the column's.
    const description = (schema.description as string | undefined)
      ?.replace(/\.? ?Default: .*/, '')
      .replace(/^.*: (?=[^:]*$)/, (lead) =>
        column.controls[0]!.closest('td') && !/Options/.test(lead) ? '' : lead,
      );
    return [column.column!, { ...schema, description: description || undefined }];
  });
  const [only] = schemas;
  return {
    type: 'array',
    items: only?.[0] === '' ? only[1] : { type: 'object', properties: Object.fromEntries(schemas) },
  };
}

/**
 * Whether a field can be a cell:
 * its name has a number or brackets, or it is repeated, or the button says that it will be.
 */
function isRepeated(field: Field, button: Element): boolean {
  if (NUMBERED.test(field.name)) return field.type !== 'checkbox' || field.kind === 'boolean';
  return (
    field.kind === 'value' &&
    ((field.controls.length > 1 && !field.widget) || /another|more|row|line/i.test(wordsOf(button)))
  );
}

/**
 * `name[]` and `quantity[]`, or `name1` and `quantity1`, are columns of one list if a row's wrapper holds
 * both.
 */
function listsInRowOf(last: Field, near: Field[], button: Element): Set<string> {
  let row: Element = last.controls.at(-1)!;
  const [before] = near.filter((field) => field !== last && cellsOf(field).list === cellsOf(last).list);
  const previous = before?.controls[0] ?? (last.widget ? undefined : last.controls.at(-2));
  while (!parentElementOf(row)!.contains(button) && !parentElementOf(row)!.contains(previous ?? null)) {
    row = parentElementOf(row)!;
  }
  const inRow = near.filter(
    ({ name, controls }) => NUMBERED.test(name) && controls.some((control) => row.contains(control)),
  );
  return new Set([last, ...inRow].map((field) => cellsOf(field).list));
}

/** The cells of the list that `button` adds to, by the field that they come from. */
function listBy(
  button: HTMLElement,
  fields: Field[],
  scope: Element,
): { name: string; cells: Map<Field, Cell[]> } | undefined {
  const near = fieldsBy(button, fields, scope);
  const template = near[0] && NUMBERED.test(near[0].name) ? [] : templateFields(button);
  const last = template[0] ?? near[0];
  if (!last || !isRepeated(last, button)) return undefined;
  const { list, cells } = cellsOf(last);
  const lists = cells[0]!.column || template.length ? new Set([list]) : listsInRowOf(last, near, button);
  const members = [...fields, ...template].filter(
    (field) => lists.has(cellsOf(field).list) && isRepeated(field, button),
  );
  const columnsOf = (field: Field): Cell[] =>
    cellsOf(field).cells.map((cell) =>
      lists.size > 1 ? { ...cell, column: keysFor([cellsOf(field).list], [])[0]! } : cell,
    );
  return {
    name: lists.size > 1 ? 'rows' : list,
    cells: new Map(members.map((field) => [field, columnsOf(field)])),
  };
}

function rowsField(name: string, key: string, cells: Cell[], addButton: HTMLElement): Field {
  const rows = new Map<string, Field[]>();
  const columns = new Map<string, Field>();
  const seen = new Map<string, number>();
  const members = cells.map(({ field, row, column }) => ({ field: { ...field, column }, row }));
  for (const { field, row } of members
    .filter((member) => !member.field.omitted)
    .sort((a, b) => byDocumentOrder(a.field.controls[0]!, b.field.controls[0]!))) {
    seen.set(field.column, (seen.get(field.column) ?? 0) + 1);
    addTo(rows, row || `#${seen.get(field.column)}`, field);
    if (!columns.has(field.column)) columns.set(field.column, field);
  }
  if (!columns.size) {
    for (const { field } of members) columns.set(field.column, { ...field, omitted: undefined });
  }
  const list: Rows = { members: [...rows.values()], columns: [...columns.values()], addButton };
  list.members.forEach((row, index) =>
    row.forEach((member) => (member.key = `${key}[${index}]${member.column ? `.${member.column}` : ''}`)),
  );
  const controls = [...list.members.flat().map((member) => member.controls[0]!), addButton as Control];
  const label = groupOf(controls[0]!)[0] || (columns.has('') ? '' : plainLabelOf(controls[0]!));
  return {
    key,
    name,
    kind: 'value',
    type: 'rows',
    controls,
    included: false,
    secret: false,
    rows: list,
    describe: (notes) => rowsSchema(list, label, notes),
  };
}

/**
 * Puts one field in place of the fields of each list of rows.
 * Secret, hidden and excluded ones stay as they are.
 */
export function gatherRows(
  scope: HTMLElement,
  buttons: HTMLElement[],
  form: Field[],
  rules: FieldRules,
): Field[] {
  let fields = form;
  for (const button of buttons.filter((each) => each.checkVisibility() || !scope.checkVisibility())) {
    const free = fields.filter(
      (field) =>
        !field.rows &&
        !field.secret &&
        field.kind !== 'submitter' &&
        (!field.omitted || (field.omitted === 'invisible' && NUMBERED.test(field.name))),
    );
    const list = listBy(button, free, scope);
    if (!list) continue;
    const others = fields.filter((field) => !list.cells.has(field));
    const [key] = keysFor(
      [list.name],
      [...rules.reservedKeys, ...others.filter(({ omitted }) => !omitted).map((field) => field.key)],
    );
    const [first] = list.cells.keys();
    const rows = rowsField(
      list.cells.size === 1 && first!.name.endsWith('[]') ? first!.name : list.name,
      key!,
      [...list.cells.values()].flat(),
      button,
    );
    if (rules.exclude.includes(list.name)) rows.omitted = 'excluded';
    const place = fields.findIndex((field) => list.cells.has(field));
    fields = others.toSpliced(place < 0 ? others.length : place, 0, rows);
  }
  return fields;
}
