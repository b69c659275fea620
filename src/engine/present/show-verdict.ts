import type { Redactor } from '../../core/secrets/redactor.js';
import type { Verdict } from '../answer/verdict.js';
import { bringIntoView, showNotice, type NoticeContent, type NoticePlace } from './notice.js';
import { plainAnswer } from './shown-values.js';

/** Good news that floats over the page goes away by itself. */
const FLOATING_MS = 8000;

function headingOf({ status, isDoubted }: Verdict): NoticeContent['heading'] {
  if (status === 'ok') return status;
  if (status === 'sent') return isDoubted ? 'unsure' : status;
  return 'rejected';
}

function textOf({ status, text, data, fields }: Verdict): string {
  if (status === 'invalid') return fields!.map(({ name, message }) => `${name}: ${message}`).join('\n');
  return plainAnswer(text, data);
}

/**
 * Tells the person how a call went. Above a form whose page shows the answer itself, a heading is enough.
 * The page scrolls to the notice only if they are waiting for it.
 */
export function showVerdict(
  place: NoticePlace,
  verdict: Verdict,
  redactor: Redactor,
  isAwaited: boolean,
): void {
  const { download, isUnshown, status } = verdict;
  const file = download && { href: URL.createObjectURL(download), download: download.name };
  const notice = showNotice(place, {
    heading: headingOf(verdict),
    text: isUnshown || status === 'invalid' ? redactor.redact(textOf(verdict)) : undefined,
    link: file ?? (verdict.link ? { href: verdict.link } : undefined),
    buttons: { dismiss: () => file && URL.revokeObjectURL(file.href) },
  });
  if (!notice.host.popover) {
    if (isAwaited && (isUnshown || status === 'invalid')) bringIntoView(notice.host);
  } else if (status === 'ok' && !file) {
    setTimeout(() => notice.host.matches(':hover,:focus-within') || notice.remove(), FLOATING_MS);
  }
}
