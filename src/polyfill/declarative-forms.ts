import { declare, retract } from '../core/registry/declarations.js';
import { onceMade } from '../core/registry/made.js';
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

/** By tool name, the `toolactivated` event that is to fire when the form has been filled. */
const heldEvents = new Map<string, Event>();

/** The host fires the event as soon as a call has begun, which for a form is too early. */
function holdActivation(event: Event): void {
  const { toolName } = event as Event & { toolName: string };
  if (getRegistry().tools.get(toolName)?.source !== 'form' || heldEvents.get(toolName) === event) return;
  event.stopImmediatePropagation();
  // A copy, since Chromium keeps an event stopped when it is dispatched again.
  heldEvents.set(toolName, new (event.constructor as typeof Event)(event.type, event));
}

function declareForm(form: HTMLFormElement, name: string): void {
  const activate = (): void => {
    if (heldEvents.has(name)) document.modelContext!.dispatchEvent(heldEvents.get(name)!);
    heldEvents.delete(name);
  };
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
        declarative: { activate },
        include: [],
        exclude: [],
        params: [],
      };
      return onceMade(formTool(spec, watch), (tool) => ({
        ...tool,
        source: 'form' as const,
        onOutcome: activate,
      }));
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
  document.modelContext?.addEventListener?.('toolactivated', holdActivation, { capture: true, signal: stop });
  onPageChange(update, stop);
  getRegistry().join({ refresh: () => void lookNow() }, stop);
  stop.addEventListener('abort', update);
  update();
}
