// The entry of the chunk that works widgets. It is loaded by the first call that needs it.
import type { BorrowedFocus } from '../../fill/focus.js';
import type { Widget } from '../../model/widget.js';
import { ISO_DATE } from '../dates.js';
import { isChosen, radioOption } from '../options.js';
import { workDate } from './date.js';
import { workDropZone } from './drop.js';
import { workEditor } from './editor.js';
import { Hands, Interrupted, Refusal, type PageWork } from './hands.js';
import { workList } from './list.js';
import { workMask } from './masked.js';
import { workSegments, workSlider } from './stepping.js';
import { workSuggestions } from './suggestions.js';
import { workTwoLists } from './two-lists.js';

type Value = string | boolean | string[] | File[];

/** The wanted ones come first, since a press may release the others. No press unticks a radio. */
async function workGroup({ parts }: Widget, values: string[], hands: Hands): Promise<void> {
  const isWanted = (part: HTMLElement): boolean => values.includes(radioOption(part).value);
  for (const part of parts) if (isWanted(part) && !isChosen(part)) await hands.click(part);
  for (const part of parts) {
    if (!isWanted(part) && isChosen(part) && part.role !== 'radio') await hands.click(part);
  }
}

async function work(widget: Widget, value: Value, hands: Hands, holds: () => boolean): Promise<void> {
  const { kind, surface } = widget;
  const [text, values] = [value as string, value as string[]];
  if (kind === 'list') return workList(widget, values, hands);
  if (kind === 'drop') return workDropZone(widget, value as File[], hands);
  if (kind === 'suggest') return workSuggestions(widget, text, hands);
  if (kind === 'two-lists') await workTwoLists(widget, values, hands);
  else if (kind === 'toggle') await (holds() || hands.click(surface));
  else if (kind === 'radios') await workGroup(widget, values, hands);
  else if (kind === 'slider') await workSlider(widget, text, hands);
  else if (kind === 'segments') await workSegments(widget, text, hands);
  else if (kind === 'date') await workDate(widget, text, hands);
  else if (kind === 'text') await workMask(surface, text, hands, holds);
  else await workEditor(widget, text, hands, holds);
  if (await hands.waitFor(holds)) return;
  // The role asks for Space, and some toggles listen to nothing else.
  if (kind === 'toggle') await hands.key(surface, ' ');
  if (!(kind === 'toggle' && (await hands.waitFor(holds)))) throw new Refusal();
}

/**
 * Works the widgets of one form. Each method gives why the value was not taken:
 * a message, which is empty if only the field's state says so.
 */
export class Operator {
  readonly #hands: Hands;

  constructor(scope: HTMLElement, page: PageWork, focus: BorrowedFocus, signal: AbortSignal) {
    this.#hands = new Hands(scope, page, focus, signal);
  }

  async #attempt(job: (hands: Hands) => Promise<void>): Promise<string | undefined> {
    for (;;) {
      await this.#hands.begin();
      try {
        await job(this.#hands);
        return undefined;
      } catch (error) {
        if (error instanceof Refusal) return error.message;
        if (!(error instanceof Interrupted)) throw error;
      }
    }
  }

  set(widget: Widget, value: Value, holds: () => boolean): Promise<string | undefined> {
    return this.#attempt((hands) => work(widget, value, hands, holds));
  }

  /** For a native text field that did not keep its text: it has a mask, or a picker that left no sign. */
  retype(input: HTMLElement, text: string, holds: () => boolean): Promise<string | undefined> {
    return this.#attempt((hands) =>
      ISO_DATE.test(text) ? workDate({ surface: input }, text, hands) : workMask(input, text, hands, holds),
    );
  }
}
