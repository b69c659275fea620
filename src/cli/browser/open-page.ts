// Loading the page that was asked for, with one plain line for each way in which that fails.
import type { Page, Request } from 'playwright-core';
import { maskUrl } from '../../core/secrets/mask.js';
import { firstLine } from './launch.js';
import { whyBlocked } from './origin-guard.js';

const LOAD_SECONDS = 30;
/** A page that polls is never idle. */
const IDLE_MS = 3000;
const SIGN_IN =
  'Sign in once with --headed --profile DIR and then keep --profile DIR, or give --storage-state FILE.';

const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION|ENOTFOUND|EAI_AGAIN/, 'there is no such host'],
  [/CONNECTION_REFUSED|ECONNREFUSED/, 'the connection was refused, so no server is running there'],
  [/ERR_CERT_/, 'its certificate is not trusted'],
  [/SSL_PROTOCOL/, 'it does not speak HTTPS; try http://'],
  [/TOO_MANY_REDIRECTS/, 'it redirects in a circle'],
  [/UNSAFE_PORT/, 'browsers refuse that port'],
  [/AUTH_CREDENTIALS/, 'it asks for a user name and password (HTTP 401)'],
  [/Download is starting/, 'it is a download, and not a page'],
  [/^Timeout/, `it did not load within ${LOAD_SECONDS} seconds`],
];

export class SignInNeeded extends Error {}

/** What went wrong on the network, in plain words. */
export function networkCause(error: unknown): string {
  const line = firstLine(error);
  return CAUSES.find(([pattern]) => pattern.test(line))?.[1] ?? /net::\w+/.exec(line)?.[0] ?? line;
}

/**
 * Runs in the page.
 * A shop with a sign-in box in its header is no sign-in page, and nor is a form for a new password.
 */
function describeSignIn(): { hasPassword: boolean; isBare: boolean } {
  const shown = [...document.querySelectorAll('input[type=password]')].filter((field) =>
    field.checkVisibility(),
  );
  const isBare =
    document.body?.innerText.length < 500 &&
    document.forms.length < 2 &&
    !document.querySelector('webmcp-tool,webmcp-form-tool,[toolname]');
  return { hasPassword: shown.length === 1, isBare };
}

/** With `wanted`, only a page to which the site has turned away a request for that address counts. */
export async function isSignInPage(page: Page, wanted: URL, onlyIfTurnedAway = false): Promise<boolean> {
  const { pathname, search } = new URL(page.url());
  const isElsewhere = pathname.replace(/\/$/, '') !== wanted.pathname.replace(/\/$/, '');
  if (onlyIfTurnedAway && !isElsewhere) return false;
  const { hasPassword, isBare } = (await page.evaluate(describeSignIn).catch(() => undefined)) ?? {};
  const isNamedSo = /log.?[io]n|sign.?in|auth|session|account|next=|redirect|return/i.test(pathname + search);
  return Boolean(hasPassword && (isBare || (isElsewhere && isNamedSo)));
}

interface OpenOptions {
  allows(url: string): boolean;
  /** Whether a sign-in page is what was asked for, unless the site redirected to it. */
  takesSignIn?: boolean;
}

/** Resolves once the document has been parsed. */
export async function openPage(page: Page, url: URL, { allows, takesSignIn }: OpenOptions): Promise<void> {
  const shown = maskUrl(url.href);
  let last: Request | undefined;
  const note = (request: Request): void => {
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) last = request;
  };
  page.on('request', note);
  let failure: unknown;
  await page
    .goto(url.href, { waitUntil: 'domcontentloaded', timeout: LOAD_SECONDS * 1000 })
    .catch((error: unknown) => (failure = error));
  page.off('request', note);

  if (last && !allows(last.url())) {
    throw new SignInNeeded(
      `${shown} redirects away, and ${whyBlocked(last.url())}. If that is a sign-in: ${SIGN_IN}`,
    );
  }
  const status = (await last?.existingResponse())?.status() ?? 0;
  if (!failure && (await isSignInPage(page, url, takesSignIn && status < 400))) {
    throw new SignInNeeded(`${shown} leads to a sign-in page. ${SIGN_IN}`);
  }
  if (status === 401 || status === 403) throw new SignInNeeded(`${shown} answers HTTP ${status}. ${SIGN_IN}`);
  if (status >= 400 || status === 204) throw new Error(`${shown} answers HTTP ${status}.`);
  if (failure) throw new Error(`Cannot open ${shown}: ${networkCause(failure)}.`, { cause: failure });
}

/** Gives a page's scripts time to draw it and register their tools. */
export const awaitIdle = (page: Page): Promise<void> =>
  page.waitForLoadState('networkidle', { timeout: IDLE_MS }).catch(() => {});
