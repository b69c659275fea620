// The command's browser may have no window.
// What a notice or a dialog asks is then put to the command, which clicks in the person's place.
import { isSecretField } from '../core/secrets/secret-fields.js';
import type { CallOptions, Question } from '../core/tool.js';
import type { Params, Peer } from '../core/wire/peer.js';
import type { Decision } from '../core/wire/protocol.js';

function holdsSecret(approve: Element): boolean {
  const form = (approve as HTMLButtonElement).form ?? approve.closest('form');
  const fields = form ? [...Element.prototype.querySelectorAll.call(form, 'input:not([type=hidden])')] : [];
  return fields.some((field) => isSecretField(field));
}

/**
 * Where a click would reach the button. If something covers it, it gets the focus instead, for the Enter key.
 */
function aimAt(button: Element): { x?: number; y?: number } {
  button.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { left, top, width, height } = button.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const root = button.getRootNode() as Document;
  if (root.defaultView !== undefined && root !== document) return focus(button);
  return button.contains(root.elementFromPoint(x, y)) ? { x, y } : focus(button);
}

function focus(button: Element): object {
  (button as HTMLElement).focus();
  if (!button.matches(':focus')) throw new Error('The button cannot be reached.');
  return {};
}

/** A call that comes with a `ticket` has its questions sent back under that ticket. */
export function questionsOf({ ticket }: Params, peer: Peer): Pick<CallOptions, 'onQuestion'> {
  async function ask({ text, approve, decline }: Question): Promise<void> {
    try {
      const question = { ticket, text, holdsSecret: holdsSecret(approve) };
      const { decision } = (await peer.request('webmcp/ask', question)) as { decision: Decision };
      if (decision === 'decline') decline();
      if (decision === 'approve') await peer.request('webmcp/press', { ticket, ...aimAt(approve) });
    } catch {
      decline();
    }
  }
  return ticket ? { onQuestion: (question) => void ask(question) } : {};
}
