// What the browser saw that a page cannot:
// downloads, refused navigations and new tabs. The next answer reports them.
import { setTimeout as delay } from 'node:timers/promises';
import { cancelled, DO_NOT_REPEAT } from '../../core/outcome.js';
import { maskUrl } from '../../core/secrets/mask.js';
import type { ToolResult } from '../../core/tool.js';
import { outcomeIn } from '../../relay/follow-call.js';
import { outcomeResult, withNote } from '../../relay/results.js';
import { whyBlocked, type Blocked } from '../browser/origin-guard.js';
import type { Saving } from './downloads.js';

/** A larger file goes on arriving after the answer. */
const DOWNLOAD_MS = 8000;
/** A page could make any number of these. */
const MAX_KEPT = 20;

async function describe({ file, failure }: Saving): Promise<{ note: string; saved?: string }> {
  const ending = await Promise.race([failure, delay(DOWNLOAD_MS, false as const, { ref: false })]);
  if (ending === false) return { note: `A download is still being saved as ${file}`, saved: file };
  return ending
    ? { note: `The download of ${file} failed: ${ending}.` }
    : { note: `Downloaded ${file}`, saved: file };
}

const triedToOpen = ({ url }: Blocked): string =>
  `The page tried to open ${maskUrl(url)}, but ${whyBlocked(url)}`;

export class Happenings {
  readonly downloads: Saving[] = [];
  readonly blocked: Blocked[] = [];
  readonly notes: string[] = [];

  /** A navigation that was refused before a call began is not that call's. */
  beginCall(): void {
    this.notes.push(...this.blocked.splice(0).map(triedToOpen));
  }

  /**
   * Adds all that has happened since the last answer to this one.
   * `hasLeft` says that the call set off a navigation.
   */
  async tell(result: ToolResult, hasLeft: boolean): Promise<ToolResult> {
    const blocked = this.blocked.splice(0).at(-1);
    const downloads = await Promise.all(this.downloads.splice(0).map(describe));
    const notes = [...downloads.map(({ note }) => note), ...this.notes.splice(0)].slice(0, MAX_KEPT);
    let told = result;
    if (hasLeft && blocked) told = stopped(blocked);
    else if (outcomeIn(result).stayed) {
      const answer = downloads.length ? 'a download' : 'no content';
      told = outcomeResult({
        status: 'sent',
        text: `It went out once, and the site answered with ${answer}. ${DO_NOT_REPEAT}`,
      });
    } else if (blocked) {
      notes.push(triedToOpen(blocked));
    }
    if (notes.length) told = withNote(told, notes.join('\n'));
    const saved = downloads.flatMap((download) => download.saved ?? []);
    // A script's data may have to match its own schema.
    if (saved.length && outcomeIn(told).status) told.structuredContent!.downloads = saved;
    return told;
  }
}

function stopped({ url, method, isRedirect }: Blocked): ToolResult {
  const shown = maskUrl(url);
  if (method === 'POST' && !isRedirect) {
    return outcomeResult(cancelled(`The form goes to ${shown}, but ${whyBlocked(url)}.`));
  }
  const cause = isRedirect
    ? 'It went out once, and the site redirected to'
    : 'The page tried to take the tab to';
  const text = `${cause} ${shown}, which was not opened: ${whyBlocked(url)}\n\n${DO_NOT_REPEAT}`;
  return outcomeResult({ status: 'sent', text, url: shown });
}
