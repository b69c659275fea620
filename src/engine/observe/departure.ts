interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  navigationType: string;
  userInitiated: boolean;
  formData: FormData | null;
  downloadRequest: string | null;
  sourceElement?: Element | null;
}

/** The page is leaving. */
export interface Departure {
  url?: string;
  /** Set if the navigation is being held back, so that the answer can leave first. Carries it out, to `url` or where that redirects. */
  resume?(url?: string): void;
}

/** Until `signal` aborts, reports each navigation away. A script's is held back, if it can be repeated exactly. */
export function watchDepartures(signal: AbortSignal, report: (departure: Departure) => void): void {
  let isKnown = false;
  addEventListener('beforeunload', () => isKnown || report({}), { signal });
  (window as { navigation?: EventTarget }).navigation?.addEventListener(
    'navigate',
    (event) => {
      const { destination, navigationType, userInitiated, formData, downloadRequest, sourceElement } =
        event as NavigateEvent;
      if (destination.sameDocument || event.defaultPrevented || typeof downloadRequest === 'string') return;
      const { url } = destination;
      const isPlain =
        !formData &&
        navigationType !== 'traverse' &&
        !sourceElement?.matches('form,button,input,[rel~=noreferrer],[referrerpolicy],[ping]');
      isKnown = true;
      if (!event.cancelable || !isPlain || userInitiated) return report({ url });
      event.preventDefault();
      const resume = (target = url): void =>
        navigationType === 'reload'
          ? location.reload()
          : location[navigationType === 'replace' ? 'replace' : 'assign'](target);
      report({ url, resume });
    },
    { signal },
  );
}
