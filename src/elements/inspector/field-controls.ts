import { html, nothing, type TemplateResult } from 'lit';
import { clip } from '../../audit/wording.js';
import { repeat } from 'lit/directives/repeat.js';
import { isSecretName } from '../../core/secrets/secret-names.js';
import type { ChoiceField, ChoicesField, Field, ListField, TypedField } from './fields.js';
import { icons } from './icons.js';
import type { Workbench } from './view.js';
import { iconButton, typedIn } from './widgets.js';

const PROSE_KEY = /message|comment|body|content|note|script|bio/i;
const isTicked = (event: Event): boolean => (event.target as HTMLInputElement).checked;
const labelOf = (choice: unknown): string =>
  typeof choice === 'string' && !/^(|null)$/.test(choice) ? choice : JSON.stringify(choice);

function typeOf({ schema, kind }: Field): string {
  const { type, format, minimum, maximum } = schema;
  const range =
    minimum === undefined && maximum === undefined
      ? ''
      : ` ${String(minimum ?? '')}…${String(maximum ?? '')}`;
  return kind === 'json' ? 'JSON' : `${String(format ?? type ?? '')}${range}`;
}

/** Draws the fields of a generated form. Each control writes what is typed straight into its field. */
export class FieldControls {
  readonly #bench: Workbench;
  readonly #secretKeys: string[];

  constructor(bench: Workbench, secretKeys: string[] = []) {
    this.#bench = bench;
    this.#secretKeys = secretKeys;
  }

  render(fields: Field[]): unknown {
    return repeat(
      fields,
      ({ id }) => id,
      (field) => this.#field(field, field.key),
    );
  }

  #field(field: Field, name: string, action: unknown = nothing): TemplateResult {
    const { id, kind, schema, required, problem } = field;
    const isGroup = kind === 'object' || kind === 'list' || kind === 'choices';
    return html`
      <div class="field" role=${isGroup ? 'group' : nothing} aria-labelledby=${isGroup ? `${id}-name` : nothing}>
        <div class="line">
          <label class="name" id="${id}-name" for=${isGroup ? nothing : id}>${name}</label>
          <span class="type">${typeOf(field)}</span>
          <span class="aside">${required ? 'required' : nothing}</span>
          ${
            field.nullable
              ? html`<label class="tick">
                <input type="checkbox" aria-label="${name} is null" .checked=${field.isNull}
                  @change=${(event: Event) => (field.isNull = isTicked(event))} />null
              </label>`
              : nothing
          }
          ${action}
        </div>
        ${field.isNull && isGroup ? nothing : this.#control(field, name)}
        <div id="${id}-help" class="help">
          ${problem ? html`<p class="problem">${problem}</p>` : nothing}
          ${schema.description ? html`<p class="hint">${clip(String(schema.description), 500)}</p>` : nothing}
        </div>
      </div>
    `;
  }

  #control(field: Field, name: string): TemplateResult {
    if (field.kind === 'object') return html`<div class="nested">${this.render(field.members)}</div>`;
    if (field.kind === 'list') return this.#list(field, name);
    if (field.kind === 'choices') return this.#ticks(field);
    return field.kind === 'choice' ? this.#select(field) : this.#textBox(field);
  }

  #textBox(field: TypedField): TemplateResult {
    const { id, key, kind, text, schema, required, isNull, problem } = field;
    const keep = (event: Event): void =>
      void Object.assign(field, { text: typedIn(event), problem: undefined });
    const placeholder = schema.default === undefined ? nothing : labelOf(schema.default);
    const isSecret = kind !== 'json' && (this.#secretKeys.includes(key) || isSecretName(key));
    if (kind === 'json' || (kind === 'text' && !isSecret && (PROSE_KEY.test(key) || /[\r\n]/.test(text)))) {
      return html`<textarea id=${id} name=${key} class=${kind === 'json' ? 'mono' : ''} spellcheck="false"
        placeholder=${placeholder} .value=${text}
        ?required=${required} ?disabled=${isNull} aria-invalid=${Boolean(problem)}
          aria-describedby="${id}-help" @input=${keep}></textarea>`;
    }
    return html`<input id=${id} name=${key} type=${isSecret ? 'password' : 'text'}
      autocomplete=${isSecret ? 'new-password' : 'off'}
      autocapitalize="off" spellcheck="false" placeholder=${placeholder} .value=${text}
      ?required=${required} ?disabled=${isNull} aria-invalid=${Boolean(problem)}
        aria-describedby="${id}-help" @input=${keep} />`;
  }

  #select(field: ChoiceField): TemplateResult {
    const { id, key, choices, chosen, required } = field;
    const keep = (event: Event): unknown =>
      (field.chosen = choices[(event.target as HTMLSelectElement).selectedIndex - 1]);
    return html`
      <select id=${id} name=${key} ?required=${required} aria-describedby="${id}-help" @change=${keep}>
        <option value="">${required ? 'Choose…' : 'Leave out'}</option>
        ${choices.map((choice) => html`<option .selected=${choice === chosen}>${labelOf(choice)}</option>`)}
      </select>
    `;
  }

  #ticks(field: ChoicesField): TemplateResult {
    const tick = (choice: unknown): TemplateResult => {
      const keep = (event: Event): unknown =>
        (field.chosen = isTicked(event)
          ? [...field.chosen, choice]
          : field.chosen.filter((other) => other !== choice));
      return html`<label class="tick"><input type="checkbox" .checked=${field.chosen.includes(choice)}
        @change=${keep} />${labelOf(choice)}</label>`;
    };
    return html`<div class="ticks">${field.choices.map(tick)}</div>`;
  }

  #list(field: ListField, name: string): TemplateResult {
    const { id, members } = field;
    const add = (): void => {
      const member = field.makeMember();
      members.push(member);
      this.#bench.update(
        `#${member.id}, [aria-labelledby=${member.id}-name] .nested :is(input, select, textarea, button)`,
      );
    };
    const item = (member: Field, index: number): TemplateResult => {
      const remove = (): void => {
        members.splice(index, 1);
        this.#bench.update(`#${id}`);
      };
      return this.#field(
        member,
        `${name}[${index}]`,
        iconButton(icons.close, `Remove ${name}[${index}]`, remove),
      );
    };
    return html`
      <div class="nested">
        ${repeat(members, (member) => member.id, item)}
        <button type="button" id=${id} class="button" aria-label="Add to ${name}" @click=${add}>
          ${icons.add}Add
        </button>
      </div>
    `;
  }
}
