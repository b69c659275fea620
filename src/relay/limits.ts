import { MAX_BYTES } from '../core/limits.js';

/** A client's message: its arguments, and room for what surrounds them. */
export const MAX_REQUEST_BYTES = MAX_BYTES + 1_000_000;
export const TOO_LARGE = `Nothing was sent: the message is too large. Arguments have a limit of ${MAX_BYTES / 1e6} MB.`;
/** Stock stdio clients hang up on a line of more than 10 MiB, so no answer may reach that. */
export const MAX_RESULT_BYTES = MAX_BYTES + 100_000;
export const MAX_DESCRIPTOR_BYTES = 1_000_000;
/** A longer list of tools is split into pages. */
export const MAX_LIST_BYTES = 8_000_000;
/**
 * Handshake-era HTTP clients often leave without ending their session.
 * Past this many, the longest idle one is ended.
 */
export const MAX_SESSIONS = 256;
/** How long a request waits for a tab that has just left, since it may only be loading its next page. */
export const RETURN_MS = 2000;
/** A page that answers nothing for this long, not even a ping, is frozen or stuck in a loop. */
export const SILENCE_MS = 45_000;
/** How long a call waits for the next page of its tab, from when the last has gone or the next has loaded. */
export const LANDING_MS = 4000;
/** Most clients give up after 60 seconds, so a call that is being held or followed is answered by then. */
export const ANSWER_MS = 50_000;
/** A relay that answers no ping for this long has been suspended. */
export const STALL_MS = 4000;
/** One answer of `webmcp_list_tools`, which a model reads whole. */
export const MAX_LISTING_BYTES = 60_000;
export const MAX_CLOSED_TABS = 1000;
