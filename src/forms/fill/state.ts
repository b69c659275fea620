import { innerField, isCustom, optionsOf, type Control } from '../../dom/controls.js';
import type { Field } from '../model/field.js';
import {
  announce,
  fireChange,
  fireFocus,
  replaceText,
  selectValues,
  setNatively,
  transferOf,
} from '../../dom/typing.js';
import { rendering } from '../../dom/waiting.js';
import { press } from '../../dom/press.js';

/** What one control holds: text, a tick, the values of the selected options, or files. */
export type ControlState = string | boolean | string[] | File[];
/** What each of a field's controls holds. */
export type FieldState = ControlState[];

export interface Planned {
  state: FieldState;
  /** Why it may not fit, where only working the widget can tell. */
  doubt?: string;
}

const asSelect = (control: Control): HTMLSelectElement => control as Element as HTMLSelectElement;

function stateOfControl(control: Control, type: string): ControlState {
  if (type === 'checkbox' || type === 'radio') return control.checked;
  if (type === 'file') return [...(control.files ?? [])];
  if (type !== 'select') return String(control.value ?? innerField(control).value ?? '');
  return isCustom(control)
    ? [control.value ?? []].flat().filter(Boolean).map(String)
    : [...asSelect(control).selectedOptions].map(({ value }) => value);
}

/** The states of a row's fields as JSON, or nothing if the row is blank. */
function stateOfRow(row: Field[]): string {
  const states = row.map((member) => (member.kind === 'file' ? [] : stateOf(member)));
  return states.every(isEmpty) ? '' : JSON.stringify(states);
}

/** A widget has one state however many controls it has, and a list of rows has one for each row. */
export function stateOf({ controls, type, widget, rows }: Field): FieldState {
  if (widget) return [widget.read()];
  return rows ? rows.members.map(stateOfRow) : controls.map((control) => stateOfControl(control, type));
}

const comparable = (state: unknown): string =>
  JSON.stringify(state, (_, member: unknown) =>
    member instanceof File ? [member.name, member.size, member.lastModified] : member,
  );

export const sameState = (a: unknown, b: unknown): boolean => comparable(a) === comparable(b);

export const isEmpty = (state: FieldState): boolean => !state.flat().some(Boolean);

/** The events of entering and leaving a field. The real focus stays with the person. */
function visit(control: Element, edit: () => void): void {
  fireFocus(control, true);
  edit();
  fireFocus(control, false);
}

function writeNative(control: Control, type: string, state: ControlState): void {
  if (typeof state === 'string') {
    replaceText(control, state);
    return void fireChange(control);
  }
  // Frameworks see a tick only through a click. No click unticks a radio.
  if (typeof state === 'boolean' && (state || type === 'checkbox')) return control.click();
  if (type === 'select') return selectValues(asSelect(control), state as string[]);
  if (typeof state === 'boolean') setNatively(control, 'checked', false);
  else control.files = transferOf(state as File[]).files;
  announce(control);
}

const rendered = (control: Control): Promise<unknown> | undefined =>
  (control as { updateComplete?: Promise<unknown> }).updateComplete;

/**
 * Operates the parts that a person would, so that the component fires its own events.
 * Failing that, sets its property.
 */
async function writeCustom(control: Control, type: string, state: ControlState): Promise<void> {
  const inner = innerField(control);
  if (type === 'select') {
    const option =
      !control.multiple && optionsOf(control).find(({ value }) => value === (state as string[])[0]);
    if (option) press(option);
  } else if (inner !== control) visit(inner, () => writeNative(inner, type, state));
  else if (typeof state === 'boolean') press(control);
  await rendered(control);
  const now = stateOfControl(control, type);
  // A component may reformat what was typed into it.
  if (
    sameState(now, state) ||
    (typeof state === 'string' && inner !== control && now === inner.value && now)
  ) {
    return;
  }

  if (typeof state === 'boolean') control.checked = state;
  else if (type === 'file') Reflect.set(control, 'files', state);
  else if (type === 'select') Reflect.set(control, 'value', control.multiple ? state : (state[0] ?? ''));
  else Reflect.set(control, 'value', typeof control.value === 'number' ? Number(state) : state);
  await rendered(control);
  announce(control);
  // Shoelace names its events after its prefix.
  control.dispatchEvent(
    new CustomEvent(`${control.localName.split('-')[0]}-change`, { bubbles: true, composed: true }),
  );
}

/** Makes a native field hold `state` as a person would. Controls that already do are left alone. */
export async function writeState({ controls, type }: Field, state: FieldState): Promise<void> {
  const picksRadio = type === 'radio' && state.includes(true);
  for (const [index, control] of controls.entries()) {
    const wanted = state[index];
    if (wanted === undefined || (picksRadio && !wanted) || sameState(stateOfControl(control, type), wanted)) {
      continue;
    }
    if (isCustom(control)) await writeCustom(control, type, wanted);
    else visit(control, () => writeNative(control, type, wanted));
    await rendering();
  }
}
