// Who answers when a call needs the person. The decision is made here, in the command, and never by the page.
import { randomUUID } from 'node:crypto';
import type { Dialog, Page } from 'playwright-core';
import type { Peer } from '../../core/wire/peer.js';
import type { Decision } from '../../core/wire/protocol.js';
import type { Flags } from '../arguments.js';

const MAX_QUESTION_LENGTH = 20_000;

/** Puts a question to the person, through the client. */
export type Ask = (question: string) => Promise<boolean>;

/** One call's standing with the person. */
export interface Ticket {
  id: string;
  ask?: Ask;
  /** Set between an approval and the one click that it allows. */
  mayPress?: boolean;
  /** Why a question was answered with no although the person never saw it. */
  unasked?: 'needs-person' | 'holds-secret';
}

export class Approvals {
  readonly #flags: Flags;
  readonly #tickets = new Map<unknown, Ticket>();

  constructor(flags: Flags) {
    this.#flags = flags;
  }

  get hasOpenCall(): boolean {
    return this.#tickets.size > 0;
  }

  open(ask?: Ask): Ticket {
    const ticket = { id: randomUUID(), ask };
    this.#tickets.set(ticket.id, ticket);
    return ticket;
  }

  close({ id }: Ticket): void {
    this.#tickets.delete(id);
  }

  /** Hears the questions of one document. Only a call that the client made has a ticket. */
  serve(peer: Peer, tab: Page): void {
    peer.handle('webmcp/ask', async ({ ticket: id, text, holdsSecret }) => {
      const ticket = this.#tickets.get(id);
      if (!ticket) return { decision: 'decline' };
      const decision = await this.#decide(ticket, tab, String(text), Boolean(holdsSecret));
      ticket.mayPress = decision === 'approve';
      // An answer may come long after the call has been given up.
      return { decision: this.#tickets.has(id) ? decision : 'decline' };
    });
    peer.handle('webmcp/press', async ({ ticket: id, x, y }) => {
      const ticket = this.#tickets.get(id);
      if (!ticket?.mayPress) throw new Error('Nobody has approved this.');
      ticket.mayPress = false;
      await (x === undefined ? tab.keyboard.press('Enter') : tab.mouse.click(Number(x), Number(y)));
    });
  }

  /**
   * A page's own `confirm()` is never accepted unasked. With a window, every dialog is left to the person.
   */
  async answerDialog(dialog: Dialog): Promise<string | undefined> {
    if (this.#flags.headed) return undefined;
    const isQuestion = dialog.type() === 'confirm';
    const ticket = [...this.#tickets.values()].at(-1);
    const agrees = isQuestion && (await ticket?.ask?.(worded(dialog.page()?.url(), dialog.message())));
    await (agrees || dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
    if (!isQuestion || agrees) return undefined;
    return `The page asked ${JSON.stringify(dialog.message().slice(0, 500))}, and got no approval.`;
  }

  async #decide(ticket: Ticket, tab: Page, text: string, holdsSecret: boolean): Promise<Decision> {
    const { autosubmit, headed } = this.#flags;
    if (autosubmit && !holdsSecret) return 'approve';
    if (headed) return tab.bringToFront().then(() => 'leave');
    if (ticket.ask) return (await ticket.ask(worded(tab.url(), text))) ? 'approve' : 'decline';
    ticket.unasked = holdsSecret ? 'holds-secret' : 'needs-person';
    return 'decline';
  }
}

const worded = (url = '', text: string): string =>
  `${URL.parse(url)?.origin ?? 'The page'} asks for your approval:\n\n${text.slice(0, MAX_QUESTION_LENGTH)}`;

export function whyUnasked({ unasked }: Ticket): string {
  const ways = unasked === 'holds-secret' ? '' : ', or with --autosubmit to leave approval to the client';
  return `This needs a person's approval, and there is no way to ask for it here. Start the command with --headed${ways}.`;
}
