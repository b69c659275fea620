/** The port that the person connected this tab to. */
export const RELAY_PORT_KEY = 'webmcp-relay';
/** The call whose outcome the next page is to read. */
export const CARRIED_CALL_KEY = 'webmcp-elements:call';

/**
 * Uses `sessionStorage`, or gives nothing where it is blocked or full. What we keep there is a convenience.
 */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
