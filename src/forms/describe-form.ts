import { lazy } from '../core/lazy.js';
import type { Made, Watch } from '../core/registry/made.js';
import { getRegistry } from '../core/registry/registry.js';
import type { JsonSchema, Tool } from '../core/tool.js';
import { namesField, readForm, type Field, type FieldRules } from './model/fields.js';
import { addTo } from '../dom/page-index.js';
import type { Subject } from '../engine/subject.js';
import { fieldSchema } from './model/schema.js';

/** Only several forms, or buttons that say the same, need it. */
const loadItems = lazy(() => import('./model/items.js'));

/** Everything that can be said about a form tool. */
export interface FormSpec extends Subject, Pick<FieldRules, 'include' | 'exclude' | 'params'> {
  kind: 'form';
  /** Forms, or containers of fields and a button. */
  findTargets(): HTMLElement[];
  autosubmit: boolean;
  /** No author wrote `exclude`, so a name in it that the form lacks is no mistake. */
  isDiscovered?: boolean;
  stay?: boolean;
  /** Set for `<form toolname>`. `activate` fires `toolactivated`, once the form is filled. */
  declarative?: { activate(): void };
}

type FormDescription = Pick<Tool, 'omitted' | 'secretKeys'> & { inputSchema: JsonSchema };

function reportUnknownNames({ name, element, include, exclude, params }: FormSpec, fields: Field[]): void {
  for (const entry of [...include, ...exclude, ...params.map((param) => param.name)]) {
    if (fields.some((field) => namesField(entry, field.name, field.key))) continue;
    const known = [...new Set(fields.map((field) => field.name))].join(' ');
    getRegistry().diagnostics.report(
      'unknown-field',
      `Tool "${name}" names a field "${entry}" that its form lacks. Use one of: ${known}.`,
      element,
    );
  }
}

/** The schema of one or several forms. `watch` gets each node that the schema depends on. */
export function describeForm(options: FormSpec, watch: Watch): Made<FormDescription> {
  const forms = options.findTargets();
  const items = loadItems.loaded;
  if (forms.length > 1 && !items) return loadItems();
  const hasItems = Boolean(items?.formsDiffer(forms));
  let download: Promise<unknown> | undefined;
  const labelItems = (targets: Element[]): string[] => {
    if (!items) download = loadItems();
    return items?.itemLabels(targets, options.itemLabel) ?? [];
  };
  const rules = { ...options, labelItems, reservedKeys: hasItems ? ['item'] : [] };
  const fields = forms.flatMap((form) => {
    const model = readForm(form, rules);
    download ??= model.loading;
    watch(form);
    for (const { controls } of model.fields) if (controls[0]!.hasAttribute('form')) controls.forEach(watch);
    return model.fields;
  });
  if (download) return download;
  if (!options.isDiscovered) {
    reportUnknownNames(
      options,
      fields.flatMap((field) => [field, ...(field.rows?.columns ?? [])]),
    );
  }

  const offered = new Map<string, Field[]>();
  for (const field of fields) if (!field.omitted) addTo(offered, field.key, field);
  const properties: [string, JsonSchema][] = [];
  const required: string[] = [];
  if (hasItems) {
    properties.push(['item', items!.itemSchema(forms, options.itemLabel)]);
    required.push('item');
  }
  for (const [key, twins] of offered) {
    const field = fieldSchema(twins[0]!, twins);
    properties.push([key, field.schema]);
    // The person can pick a file while the form waits.
    if (field.required && twins.length >= forms.length && (options.autosubmit || twins[0]!.kind !== 'file')) {
      required.push(key);
    }
  }
  return {
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length && { required }),
    },
    omitted: fields.flatMap(({ name, controls, omitted }) =>
      omitted ? { name, element: controls[0]!, reason: omitted } : [],
    ),
    secretKeys: fields.filter(({ secret }) => secret).flatMap(({ key, name }) => [key, name]),
  };
}
