/** Arguments, a fetched answer and a result may each be this large. */
export const MAX_BYTES = 10_000_000;
export const MAX_DEPTH = 64;
export const MAX_TOOLS = 10_000;
export const HISTORY_CALLS = 1000;
export const HISTORY_BYTES = 5_000_000;
export const CALL_SECONDS = 60;
export const WAITING_SECONDS = 300;
/** After this long a markup tool's call answers over MCP with `next`, and goes on. */
export const MCP_PATIENCE_SECONDS = 50;
/** Characters of an outcome's `text`, unless `max-length` says otherwise. */
export const DEFAULT_MAX_LENGTH = 4000;
/** A target may be rendered late, so its absence is a mistake only after this long. */
export const TARGET_PATIENCE_MS = 2000;
