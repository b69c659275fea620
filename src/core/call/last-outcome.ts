import type { Outcome } from '../outcome.js';
import type { Registry } from '../registry/registry.js';
import type { CallContext, CallRecord, Tool } from '../tool.js';

export const LAST_OUTCOME = 'last_outcome';

/** Gives a call's outcome, or one with `next` if it is still not final. */
type Read = (context: CallContext) => Outcome | Promise<Outcome>;

/** Lazy chunks share no module state, so the calls hang on the tool. */
interface LastOutcomeTool extends Tool {
  /**
   * The calls whose final outcome nobody has fetched, oldest first. That of the page before has no record.
   */
  owed?: Map<CallRecord | undefined, Read>;
}

function makeTool(): LastOutcomeTool {
  const owed = new Map<CallRecord | undefined, Read>();
  let latest: [CallRecord | undefined, Read];
  return {
    owed,
    source: 'element',
    isFixed: true,
    descriptor: {
      name: LAST_OUTCOME,
      description: 'Gives the final outcome of a call whose answer said "next": "last_outcome".',
      inputSchema: { type: 'object', properties: {} },
      annotations: { readOnlyHint: true, untrustedContentHint: true },
    },
    async run(_, context) {
      const [call, read] = (latest = [...owed].pop() ?? latest);
      const about = owed.size > 1 ? `About the call of "${call!.toolName}":\n` : '';
      context.cutShort = { status: 'sent', text: 'The outcome is not known yet.', next: LAST_OUTCOME };
      const outcome = await read(context);
      if (!outcome.next && !context.signal.aborted) owed.delete(call);
      return { ...outcome, text: about + outcome.text };
    },
  };
}

/** Lists `last_outcome`, and has it answer for this call. */
export function oweOutcome(registry: Registry, call: CallRecord | undefined, read: Read): void {
  const listed: LastOutcomeTool | undefined = registry.tools.get(LAST_OUTCOME);
  const tool = listed?.owed ? listed : makeTool();
  // The name is reserved: a page's own tool would be taken for the outcome.
  if (listed && listed !== tool) registry.remove(listed);
  if (listed !== tool) registry.add(tool);
  // A page that is restored has no older call left to answer for.
  if (!call) tool.owed!.clear();
  for (const key of [undefined, call]) tool.owed!.delete(key);
  tool.owed!.set(call, read);
}
