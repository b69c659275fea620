import type { Caller } from '../tool.js';

/**
 * What `document.modelContext` is: the browser's own, the official polyfill that we installed, one that the
 * page or its agent brought (`other`), or nothing, as on an insecure page.
 */
export type HostKind = 'native' | 'polyfill' | 'other' | 'none';

export type TransportName = Extract<Caller, 'tab' | 'iframe' | 'relay' | 'custom'>;

export interface TransportStatus {
  /** `listening` waits for a client to knock; `connecting` is reaching out. */
  state: 'listening' | 'connecting' | 'connected' | 'failed';
  /** For people: the channel, the address, or why it failed. */
  detail?: string;
  /** The names that MCP clients gave when they connected. */
  clients?: string[];
}

/** How agents can reach this page. A transport that is off has no entry. */
export interface PageStatus {
  host: HostKind;
  transports: Partial<Record<TransportName, TransportStatus>>;
}
