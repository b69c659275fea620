// What the relay, its pages and the extension agree on. It runs in Node and in browsers alike.
import type { ToolResult } from '../tool.js';

export const DEFAULT_PORT = 9420;
/** A result of 10 MB may travel twice over, as text and as data, and be escaped on the way. */
export const MAX_FRAME_BYTES = 48_000_000;
export const PATHS = { page: '/', extension: '/extension', relay: '/relay' } as const;

export const socketUrl = (port: number, path: string): string => `ws://127.0.0.1:${port}${path}`;

export const failure = (text: string): ToolResult => ({ content: [{ type: 'text', text }], isError: true });

/** For a call that was delivered and never answered. */
export const unanswered = (reason: string): string =>
  `${reason} The call may have taken effect. Check before repeating it.`;

export interface BrowserTab {
  id: number;
  url: string;
  title: string;
  active: boolean;
}

/** Where a tab is. */
export interface Whereabouts {
  /** Only the origin of a site that is not allowed, and empty if not even that is known. */
  url: string;
  /** Whether the browser is fetching anything for the tab, as its spinner shows. */
  isLoading?: boolean;
  /** Whether its document is still arriving. */
  isParsing?: boolean;
  /** Whether it shows the browser's error page in place of `url`. */
  hasFailed?: boolean;
  isClosed?: boolean;
}

/** The command's answer to a page's question. With `leave`, the person answers in the window. */
export type Decision = 'approve' | 'decline' | 'leave';
