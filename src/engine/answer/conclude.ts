import { isImage } from '../../core/call/answer.js';
import { DEFAULT_MAX_LENGTH } from '../../core/limits.js';
import type { Outcome } from '../../core/outcome.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { fitTools, noteOnTools } from './fit-tools.js';
import { firstPart, type Paging } from './read-more.js';
import type { Verdict } from './verdict.js';

/** What turns a verdict into the outcome that an agent gets. */
export interface Wording {
  redactor: Redactor;
  /** The key of each field by its name in the HTML, by which the site's errors know it. */
  keys: [name: string, key: string][];
  /** Said ahead of the site's words. */
  preface: string[];
  /** Said after an answer that nothing was sent. */
  caveat?: string;
  maxLength?: number;
  paging?: Paging;
}

const FOR_THE_ENGINE = /^(advice|isDoubted|isUnshown|isPaged|link|download|page|nextPage)$/;

export function conclude(verdict: Verdict, wording: Wording): Outcome {
  const { redactor, keys, preface, maxLength = DEFAULT_MAX_LENGTH, paging } = wording;
  const { status, data, advice, isPaged } = verdict;
  const outcome = Object.fromEntries(Object.entries(verdict).filter(([key]) => !FOR_THE_ENGINE.test(key)));
  const keyOf = new Map(keys);
  const fields = verdict.fields?.map(({ name, message }) => ({ name: keyOf.get(name) ?? name, message }));
  const text = verdict.text || (typeof data === 'object' && !isImage(data) ? JSON.stringify(data) : '');
  // Before the cut, which could leave half a secret.
  const whole = redactor.redact({ ...outcome, status, text, fields });
  const part: Outcome = status === 'invalid' || isPaged ? whole : firstPart(whole, maxLength, paging);
  // The tools have a `max-length` of their own, and what the text has left of its.
  const room = maxLength + Math.max(maxLength - part.text.length, 0);
  const tools = part.tools && fitTools(part.tools, room, paging?.words);
  // The link stands at the end of the results, which is the first thing that a cut takes.
  const { nextPage } = verdict;
  const further = nextPage && !part.text.includes(`](${nextPage})`) ? `[Next page](${nextPage})` : '';
  const lead = status === 'cancelled' ? [] : redactor.redact(preface);
  const caveat = status === 'cancelled' || status === 'invalid' ? wording.caveat : undefined;
  return {
    ...part,
    tools,
    text: [...lead, part.text, caveat, ...redactor.redact([further, advice]), noteOnTools(tools)]
      .filter(Boolean)
      .join('\n\n'),
  };
}
