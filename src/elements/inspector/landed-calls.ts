import type { LoggedCall } from './call-log.js';

const NOT_KNOWN = { omitted: 'given on an earlier page' };

const originOf = ({ timestamp, toolName }: LoggedCall): string => `${timestamp} ${toolName}`;

/** From the start of the call until this page could be read. */
function durationUntilLanding({ timestamp }: LoggedCall): number {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return Math.max(Date.now() - performance.now() + (timing?.domInteractive ?? 0) - timestamp, 0);
}

/** Views cache by entry, so the same two halves must give the same object. */
const joined = new WeakMap<LoggedCall, { start?: LoggedCall; whole: LoggedCall }>();

function join(start: LoggedCall | undefined, end: LoggedCall): LoggedCall {
  const known = joined.get(end);
  if (known && known.start === start) return known.whole;
  const { result, status, continues } = end;
  const beginning = start ?? { ...end, arguments: NOT_KNOWN };
  const whole = { ...beginning, result, status, continues, duration: durationUntilLanding(end) };
  joined.set(end, { start, whole });
  return whole;
}

/**
 * A call that moves the tab is recorded twice: with its arguments on the page where it began, and with
 * its outcome on the page where it landed. This makes one entry of the two.
 * An end that comes from storage has been joined already.
 */
export function withLandingsJoined(calls: LoggedCall[]): LoggedCall[] {
  const ends = new Map(calls.filter(({ continues }) => continues).map((end) => [originOf(end), end]));
  if (!ends.size) return calls;
  const starts = new Map<string, LoggedCall>();
  const others = calls.filter((call) => {
    const end = ends.get(originOf(call));
    if (end && end !== call) starts.set(originOf(call), call);
    return !end;
  });
  const wholes = [...ends].map(([origin, end]) => (end.page ? end : join(starts.get(origin), end)));
  return [...others, ...wholes];
}
