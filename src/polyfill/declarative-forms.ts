import { declare, retract } from '../core/registry/declarations.js';
import { getRegistry } from '../core/registry/registry.js';
import { mistake } from '../core/errors.js';
import { lookNow, onPageChange, pageRoots } from '../dom/page-watcher.js';
import { attributeOf } from '../core/registry/select.js';
import { formTool } from '../actions/form-tool.js';
import type { FormSpec } from '../forms/describe-form.js';
import { override } from '../dom/override.js';

declare global {
  interface SubmitEvent {
    /** Whether an agent's call led to this submit. */
    readonly agentInvoked: boolean;
    /** Gives the agent this answer, in place of what the page shows. */
    respondWith(answer: unknown): void;
  }
}

function declareForm(form: HTMLFormElement, name: string): void {
  declare({
    element: form,
    name,
    findTargets: () => [form],
    noTargets: '',
    makeTool(group, watch) {
      if (!form.hasAttribute('tooldescription')) {
        watch(form);
        throw mistake('no-description', `Form "${name}" needs a tooldescription that says what it does.`);
      }
      const forms = group.flatMap(({ targets }) => targets as HTMLFormElement[]);
      const spec: FormSpec = {
        kind: 'form',
        name,
        title: attributeOf(form, 'tooltitle'),
        description: attributeOf(form, 'tooldescription') ?? name,
        element: form,
        findTargets: () => forms.filter((target) => target.isConnected),
        autosubmit: forms.every((target) => target.hasAttribute('toolautosubmit')),
        include: [],
        exclude: [],
        params: [],
      };
      return { ...formTool(spec, { watch }), source: 'form', targets: forms };
    },
  });
}

/** Makes tools of `<form toolname>`, for a host that does not, until `stop` aborts. */
export function watchDeclarativeForms(stop: AbortSignal): void {
  if (!('agentInvoked' in SubmitEvent.prototype)) {
    // The form engine puts the working members on the events of its own calls.
    override(SubmitEvent.prototype, 'agentInvoked', false, stop);
    override(
      SubmitEvent.prototype,
      'respondWith',
      () => {
        throw new DOMException('No agent invoked this submit.', 'InvalidStateError');
      },
      stop,
    );
  }
  let declared = new Map<HTMLFormElement, string>();
  const update = (): void => {
    const forms = stop.aborted
      ? []
      : pageRoots().flatMap((root) => [...root.querySelectorAll<HTMLFormElement>('form[toolname]')]);
    const found = new Map(forms.map((form) => [form, attributeOf(form, 'toolname') ?? '']));
    for (const form of declared.keys()) if (!found.has(form)) retract(form);
    for (const [form, name] of found) if (declared.get(form) !== name) declareForm(form, name);
    declared = found;
  };
  onPageChange(update, stop);
  getRegistry().join({ refresh: () => void lookNow() }, stop);
  stop.addEventListener('abort', update);
  update();
}
