// Reads what a page's own script has made of an action, while the tab stays.
import { cancelled, invalid, type Outcome } from '../../core/outcome.js';
import { maskArguments } from '../../core/secrets/mask.js';
import { parseHtml } from '../../dom/parse-html.js';
import { mainContent } from '../../reader/main-content.js';
import { AGREE_KEY } from '../observe/page-dialogs.js';
import type { PageRequest } from '../observe/page-requests.js';
import type { PageWatch } from '../observe/page-watch.js';
import type { Subject } from '../subject.js';
import { fieldProblems } from './field-errors.js';
import { jsonVerdictOf } from './json-verdict.js';
import { soundsLikeFailure } from './sentence-words.js';
import { withVanished, type Mark } from './marks.js';
import { hasSignIn, noteAnswer } from './page-before.js';
import { readMain, readResult, shownMatches } from './page-text.js';
import { noSigns, signsOf } from './signs.js';
import { isFailureRemark, isSignInPath, SOUNDS_LIKE_FAILURE, suspicionOfAddress } from './unmarked.js';
import { judge, messagesOf, type Evidence, type Verdict } from './verdict.js';
import { readWholePage } from './whole-page.js';

const isSuccess = (status: number | undefined): boolean =>
  status !== undefined && status >= 200 && status < 300;

/** What the request that carried an action says by itself. */
export function readRequest(
  request: PageRequest | undefined,
  { consequential }: Subject,
): Omit<Evidence, 'text'> {
  const isLookup = request?.method === 'GET' && !consequential;
  return {
    httpStatus: request?.status,
    wasAnswered: isSuccess(request?.status),
    isLookup,
    redirected: Boolean(request?.redirectedTo),
    json: request?.json === undefined ? undefined : jsonVerdictOf(request.json, isLookup),
    doubt:
      request?.done && !request.status ? "The page's request got no answer that could be read." : undefined,
  };
}

function marksOnShow(watch: PageWatch, wasAnswered: boolean): Mark[] {
  // A form that is emptied after a success flags its required fields again.
  const isEmptied = ({ element, field }: Mark): boolean =>
    wasAnswered &&
    Boolean(watch.expectation.values.get(field!)) &&
    (element as HTMLInputElement).value === '';
  return withVanished(watch.marks(), watch.lastSeen.marks).filter((mark) => !isEmptied(mark));
}

/** The part of the page that changed is the answer. */
function readChanges(watch: PageWatch, subject: Subject, changed: Node[], marks: Mark[]): Evidence {
  const { before, changes, expectation, lastSeen } = watch;
  const changedText = changes.text(changed);
  const hasChanged = (element: Element): boolean =>
    !element.isConnected || changed.some((node) => node.contains(element) || element.contains(node));
  const signs = signsOf(marks, before, {
    // The author's error may be left as it stands, when it holds again.
    isRedrawn: (element) =>
      hasChanged(element) || (!changedText && element.matches(subject.error ?? ':not(*)')),
    isInForm: (element) => Boolean(expectation.form?.contains(element)),
    isSamePage: true,
  });
  const results = shownMatches(changes.trees, subject.result);
  const matched = readResult(results);
  const isMatched =
    matched.text !== '' &&
    (results.some(hasChanged) || (isSuccess(watch.mainRequest()?.status) && !changedText));
  const text =
    (isMatched && !signs.errors.length ? matched.text : changedText) || lastSeen.text || matched.text;
  const remark = [...expectation.values.values()].reduce(
    (rest, value) => rest.replaceAll(value, ''),
    changedText,
  );
  const isTold = watch.mainRequest()?.method !== 'GET' && isFailureRemark(remark);
  return {
    text,
    signs,
    data: matched.data,
    result: subject.result ? isMatched : undefined,
    asksToSignIn: watch.sawTraffic && hasSignIn(document) && !before.hasSignIn,
    suspicion: isTold ? SOUNDS_LIKE_FAILURE : undefined,
  };
}

/**
 * The answer that the page got may hold more than it shows, so it is passed on only when nothing else tells
 * the outcome.
 */
function readUnshown({ json, refusal }: PageRequest): Pick<Evidence, 'text' | 'data'> {
  const data = maskArguments(json);
  return {
    text: json === undefined ? (refusal ? readMain(parseHtml(refusal)) : '') : JSON.stringify(data),
    data,
  };
}

export function evidenceInPlace(watch: PageWatch, subject: Subject): Evidence {
  const request = watch.mainRequest();
  const facts = readRequest(request, subject);
  const changed = watch.changes.nodes();
  const marks = marksOnShow(watch, Boolean(facts.wasAnswered));
  const main = mainContent(document);
  const hasMoved = location.href !== watch.urlBefore;
  const isNewPage =
    changed.some((node) => node.contains(main)) ||
    (hasMoved && facts.isLookup && location.pathname !== watch.before.path);
  const answer = {
    page: document,
    roots: watch.changes.trees,
    url: location.href,
    marks,
    before: watch.before,
  };
  const shown = isNewPage
    ? readWholePage(
        { ...answer, isLookup: Boolean(facts.isLookup), redirected: Boolean(facts.redirected) },
        subject,
      )
    : readChanges(watch, subject, changed, marks);
  const { alerts } = watch.dialogs;
  const text = [...alerts, shown.text].filter(Boolean).join('\n\n');
  const evidence = { ...facts, ...shown, text, nothingLeft: !watch.sawTraffic };
  evidence.url = hasMoved ? location.href : request?.redirectedTo;
  if (evidence.url && request && !facts.isLookup) {
    const destination = new URL(evidence.url);
    const wasAtSignIn = [watch.before.path, request.url.pathname].some(isSignInPath);
    evidence.asksToSignIn ||= isSignInPath(destination.pathname) && !wasAtSignIn;
    evidence.suspicion ??= suspicionOfAddress(destination);
  }
  const refused = watch.otherRefusal();
  if (refused) {
    evidence.doubt = `Another of its requests, to ${refused.url.pathname}, got HTTP ${refused.status}.`;
  }
  if (alerts.some(soundsLikeFailure)) evidence.doubt = "The page's alert sounds like a failure.";
  // A router has drawn another page from what it had.
  if (isNewPage && hasMoved && !watch.sawTraffic && !watch.expectation.form) {
    evidence.confirmed = !subject.consequential;
  }
  const tellsNothing = !text && !shown.signs?.errors.length;
  return request && tellsNothing ? { ...evidence, ...readUnshown(request) } : evidence;
}

function unansweredQuestion({ question, needsText }: { question: string; needsText: boolean }): Outcome {
  const asks = `The page asks: ${JSON.stringify(question)}`;
  if (needsText) return cancelled(`${asks} Only the person at the browser can type an answer.`);
  const message = `${asks} To agree, make the same call again with ${AGREE_KEY}: true`;
  return invalid([{ name: AGREE_KEY, message }]);
}

/** `more` is what the caller knows besides. */
export function judgeInPlace(watch: PageWatch, subject: Subject, more?: Partial<Evidence>): Verdict {
  const evidence = { ...evidenceInPlace(watch, subject), ...more };
  const { wasDeclined, unanswered, alerts } = watch.dialogs;
  const { errors, standing } = evidence.signs ?? noSigns();
  if (evidence.nothingLeft) {
    if (wasDeclined) return cancelled('The person declined when the page asked.');
    if (unanswered) return unansweredQuestion(unanswered);
    const stoppers = errors.length || evidence.text ? errors : standing;
    noteAnswer(stoppers);
    const fields = fieldProblems(stoppers);
    const rest = messagesOf(stoppers, fields.map(({ message }) => message).join(' '));
    if (stoppers.length) return invalid(rest ? [...fields, { name: 'form', message: rest }] : fields);
  } else if (unanswered) {
    evidence.doubt = `The page then asked ${JSON.stringify(unanswered.question)}, and got a no.`;
  }
  return { ...judge(evidence), isUnshown: alerts.length > 0 && !watch.dialogs.isAttended };
}
