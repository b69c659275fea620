import type { Control } from '../../dom/controls.js';
import type { Option } from './choices.js';

/** How a person works a widget. docs/widgets.md says how each is recognised. */
export type WidgetKind =
  | 'list'
  | 'suggest'
  | 'two-lists'
  | 'toggle'
  | 'radios'
  | 'slider'
  | 'editor'
  | 'code'
  | 'date'
  | 'segments'
  | 'text'
  | 'drop';

/** The elements of a widget. */
export interface WidgetParts {
  kind: WidgetKind;
  /** What takes the focus and the keys. */
  surface: HTMLElement;
  /** What a person sees of it. */
  box: HTMLElement;
  /** Its radios, its segments, or its two lists. */
  parts: HTMLElement[];
  /** The hidden controls that carry its value. */
  backing: Control[];
}

export interface Widget extends WidgetParts {
  label: string;
  hint: string;
  disabled: boolean;
  /** Whether it held something when it was first seen. */
  hasDefault: boolean;
  multiple: boolean;
  /** Its options, if they can be known without opening it. */
  options?: Option[];
  /** For a date: how the page writes it, such as DD/MM/YYYY. */
  notation?: string;
  /** What it holds now, as an agent would give it. */
  read(): string | boolean | string[];
  /** What its hidden controls hold now. */
  carried(): string[];
}
