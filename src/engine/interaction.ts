import { cancelled, pageIsLeaving, sent, type FieldProblem, type Outcome } from '../core/outcome.js';
import { getRegistry } from '../core/registry/registry.js';
import { Redactor } from '../core/secrets/redactor.js';
import { redactorOf } from '../core/secrets/secret-fields.js';
import type { Arguments, CallContext } from '../core/tool.js';
import { childController } from '../dom/waiting.js';
import { conclude, type Wording } from './answer/conclude.js';
import { judgeInPlace } from './answer/in-place.js';
import { findMarks } from './answer/marks.js';
import { rememberPage, type PageBefore } from './answer/page-before.js';
import { send, type Received, type Sending } from './answer/send.js';
import type { Evidence, Verdict } from './answer/verdict.js';
import { carryCall } from './carry/carry-call.js';
import { interrupt } from './carry/interruption.js';
import { diesWithPage } from './carry/leaving.js';
import { hasNewTools, pageTools, toolDigests, type ToolDigests } from './carry/page-tools.js';
import { watchDepartures, type Departure } from './observe/departure.js';
import type { Expectation } from './observe/main-request.js';
import type { PageRequest } from './observe/page-requests.js';
import { PageWatch } from './observe/page-watch.js';
import { askToAllow, type Asked } from './present/confirm-dialog.js';
import type { NoticePlace } from './present/notice.js';
import { showVerdict } from './present/show-verdict.js';
import { UnderWayNotice } from './present/under-way.js';
import type { Subject } from './subject.js';
import { lockPage } from './turns.js';

/**
 * Once it is `sent`, nothing is retried or undone.
 * It goes back to `preparing` only on proof that nothing left.
 */
export type InteractionState = 'preparing' | 'sent' | 'answered' | 'shown';

/** Ends an interaction early with this outcome. */
class Refusal extends Error {
  readonly outcome: Outcome;

  constructor(outcome: Outcome) {
    super(outcome.text);
    this.outcome = outcome;
  }
}

/** The open calls that have acted, in that order. The last is taken to be the one that moves the tab. */
const acting = new Set<Interaction>();

/** One call's dealings with the page and the site. It is the only way to an outcome. */
export class Interaction {
  readonly subject: Subject;
  readonly context: CallContext;
  readonly wording: Wording;
  /** The person takes part, so they answer the page's own questions and are told how it went. */
  isAttended = false;
  /** The agent says yes to the question that the page asked in the call before. */
  agrees = false;
  /** The form that notices stand above. */
  form?: HTMLElement;
  /** What is wrong with the values in a request that the page's script has sent. */
  checkRequest?: (request: PageRequest) => FieldProblem[];
  /** Hears that the tab is leaving. `stayed` aborts if it does not after all. */
  onLeave?: (stayed: AbortSignal) => void;
  #state: InteractionState = 'preparing';
  readonly #controller: AbortController;
  readonly #departed = Promise.withResolvers<Verdict>();
  readonly #underWay = new UnderWayNotice();
  #watch?: PageWatch;
  #toolsBefore?: ToolDigests;
  #unlock?: () => void;
  #isLeaving = false;

  private constructor(subject: Subject, context: CallContext) {
    this.subject = subject;
    this.context = context;
    this.wording = { redactor: new Redactor(), keys: [], preface: [], maxLength: subject.maxLength };
    this.#controller = childController(context.signal);
  }

  /**
   * Runs `act`, and gives its verdict as an outcome.
   * If the tab leaves meanwhile, the call is carried to the next page.
   */
  static async run(
    subject: Subject,
    context: CallContext,
    act: (interaction: Interaction) => Promise<Verdict>,
  ): Promise<Outcome> {
    const interaction = new Interaction(subject, context);
    try {
      return await interaction.#finish(await Promise.race([interaction.#departed.promise, act(interaction)]));
    } catch (error) {
      if (error instanceof Refusal) return error.outcome;
      throw error;
    } finally {
      if (!interaction.#isLeaving) interaction.#underWay.remove();
      acting.delete(interaction);
      interaction.#controller.abort();
    }
  }

  get state(): InteractionState {
    return this.#state;
  }

  /** Aborts when the call has its answer, or has ended without one. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /**
   * Whether all that the page's script sent for the action was a GET that is not known to change anything.
   */
  get wasLookup(): boolean {
    const method = this.#watch?.mainRequest()?.method;
    return method === 'GET' && !this.subject.consequential;
  }

  get holdsDepartures(): boolean {
    return diesWithPage(this.context.record.caller);
  }

  get #isActing(): boolean {
    return this.#watch !== undefined && [...acting].at(-1) === this && !getRegistry().isLeaving;
  }

  get #place(): NoticePlace {
    return { form: this.form, tool: this.subject.element };
  }

  get isLeaving(): boolean {
    return this.#isLeaving;
  }

  /** Ends the interaction unless the person allows the call. */
  async ask(asked: Asked, input: Arguments): Promise<void> {
    this.isAttended = await askToAllow(asked, input, this.context);
    this.#checkOffered();
    if (!this.isAttended) throw new Refusal(cancelled('The person declined.'));
  }

  /**
   * Waits until no other call is acting on the page.
   * Ends the interaction if the page or the tool is going away.
   */
  async lock(): Promise<void> {
    this.unlock();
    this.#unlock = await lockPage(this.signal);
    this.#checkOffered();
    if (this.#toolsBefore) return;
    this.#toolsBefore = toolDigests();
    watchDepartures(
      this.signal,
      (departure) => this.#depart(departure),
      () => this.holdsDepartures && this.#isActing,
    );
  }

  unlock(): void {
    this.#unlock?.();
  }

  /** Keeps the secrets and tokens that `scope` holds now out of the outcome. */
  keepSecretsOf(scope: Element): void {
    this.wording.redactor = this.wording.redactor.merge(redactorOf(scope));
  }

  /** To be called right before something may go out. Throws if the call has ended. */
  markSent(): void {
    this.signal.throwIfAborted();
    this.context.markSent();
    this.#state = 'sent';
  }

  /** To be called right before the page hears of the action, which is `event` if it is the person's. */
  act(expectation: Expectation = { values: new Map() }, event?: Event): PageWatch {
    this.markSent();
    this.#becomeLatest();
    this.#watch ??= new PageWatch(this.signal, {
      expectation,
      error: this.subject.error,
      isAttended: this.isAttended,
      agent: { toolName: this.subject.name, agrees: this.agrees },
      onRequest: () => this.isAttended && this.#underWay.show(this.#place),
    });
    this.#watch.expectation = expectation;
    this.#watch.noteAction(event);
    return this.#watch;
  }

  /** The action is known to have sent nothing, and another may follow. */
  takeBack(): void {
    this.#stopWatching();
    this.#underWay.remove();
    this.#state = 'preparing';
    this.context.wasSent = false;
  }

  /** What the page has made of the action so far. `more` is what the caller knows besides. */
  judge(watch: PageWatch, more?: Partial<Evidence>): Verdict {
    if (this.context.signal.aborted) return { ...sent('The site had not answered yet.'), isDoubted: true };
    return judgeInPlace(watch, this.subject, { altered: this.#altered(watch), ...more });
  }

  /** The browser is sending the action's form, and will load the answer in this tab. */
  depart(departure: Pick<Departure, 'url' | 'method' | 'resume'>): void {
    this.#becomeLatest();
    this.#depart({ ...departure, isFromPage: true });
  }

  /** How to read an answer that the library fetches, or that a page hands it. */
  sending(method: string): Sending {
    const watched = this.#watch?.before;
    const now = (): PageBefore =>
      rememberPage(findMarks([document], this.subject.error), { values: new Map() });
    return { subject: this.subject, method, before: () => watched ?? now() };
  }

  /** Sends a request in the background, once. */
  async request(request: Request): Promise<Received> {
    const sending = this.sending(request.method);
    this.markSent();
    this.#stopWatching();
    this.unlock();
    if (this.form || this.isAttended) this.#underWay.show(this.#place);
    return {
      ...(await send(request, sending, this.context.signal)),
      isUnshown: Boolean(this.form) || this.isAttended,
    };
  }

  #becomeLatest(): void {
    acting.delete(this);
    acting.add(this);
  }

  #checkOffered(): void {
    if (getRegistry().isLeaving) throw new Refusal(pageIsLeaving());
    if (!this.subject.findTargets().length) {
      throw new Refusal(cancelled('The page has withdrawn the tool, or what it acts on.'));
    }
  }

  #stopWatching(): void {
    acting.delete(this);
    this.#watch?.stop();
    this.#watch = undefined;
  }

  #altered(watch: PageWatch): FieldProblem[] | undefined {
    const request = watch.mainRequest();
    return request && this.checkRequest?.(request);
  }

  #depart(departure: Departure): void {
    const watch = this.#watch;
    const { record: call } = this.context;
    if (!watch || !this.#isActing) {
      return this.#leaveWith(interrupt(call, departure, this.#state !== 'preparing'));
    }
    const { subject, wording } = this;
    const [tools, altered] = [this.#toolsBefore!, this.#altered(watch)];
    const { verdict, stayed } = carryCall({ call, subject, wording, watch, tools, altered, departure });
    if (this.isAttended) this.#underWay.show(this.#place);
    this.#underWay.keepUntilGone(stayed);
    this.onLeave?.(stayed);
    this.#leaveWith(verdict);
  }

  #leaveWith(verdict: Verdict): void {
    this.#isLeaving = true;
    // The page may end before the answer has made its usual way out.
    this.#departed.resolve((this.context.cutShort = conclude(verdict, this.wording)));
    this.#controller.abort();
  }

  async #finish(verdict: Verdict): Promise<Outcome> {
    if (this.#isLeaving) return this.context.cutShort!;
    const hasActed = this.#state === 'sent' && this.#toolsBefore;
    const hasMoved = this.#watch && location.href.split('#')[0] !== this.#watch.urlBefore.split('#')[0];
    this.#stopWatching();
    this.#state = 'answered';
    const isNewPage = hasActed && ((await hasNewTools(this.#toolsBefore!)) || hasMoved);
    const outcome = conclude(
      isNewPage ? { ...verdict, tools: await pageTools(this.#toolsBefore) } : verdict,
      this.wording,
    );
    if ((this.isAttended || verdict.isUnshown) && verdict.status !== 'cancelled') {
      showVerdict(this.#place, verdict, this.wording.redactor, this.isAttended);
    }
    this.#state = 'shown';
    return outcome;
  }
}
