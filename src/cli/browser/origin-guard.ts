import type { BrowserContext } from 'playwright-core';

/** A navigation that was stopped before its request went out. */
export interface Blocked {
  url: string;
  method: string;
  /** The allowed site had its request, and answered with this address. */
  isRedirect: boolean;
}

interface GuardOptions {
  allows(url: string): boolean;
  onBlocked(blocked: Blocked): void;
}

/**
 * Keeps every tab from loading a document that is not allowed, also by a redirect or in a new window.
 * It works in the browser's own process, out of any page's reach. Frames, scripts and images load as usual.
 */
export async function guardOrigins(
  context: BrowserContext,
  { allows, onBlocked }: GuardOptions,
): Promise<void> {
  const session = await context.browser()!.newBrowserCDPSession();
  const isTab = (targetId: string): Promise<boolean> =>
    session.send('Target.getTargetInfo', { targetId }).then(
      ({ targetInfo }) => targetInfo.type === 'page',
      () => false,
    );
  session.on(
    'Fetch.requestPaused',
    async ({ requestId, request: { url, method }, frameId, redirectedRequestId }) => {
      const isBlocked = !allows(url) && (await isTab(frameId));
      if (isBlocked) onBlocked({ url, method, isRedirect: Boolean(redirectedRequestId) });
      // An aborted navigation leaves the tab on its page, where any other failure would show an error page.
      const answer = isBlocked
        ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : session.send('Fetch.continueRequest', { requestId });
      // The tab may have gone meanwhile.
      await answer.catch(() => {});
    },
  );
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}

export function whyBlocked(url: string): string {
  const { origin } = new URL(url);
  return `${origin} is another origin. To allow it, add --allow-origin ${origin}`;
}
