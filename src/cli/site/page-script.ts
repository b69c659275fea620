import { CARRIED_CALL_KEY } from '../../core/storage.js';
import { preparePage, type CommandSettings } from '../../injected/command-page.js';
import { watchForTools } from '../../injected/watch.js';
import { startOf } from '../injected-files.js';

export const CHANNEL = 'webmcp-elements.command';

/**
 * What the browser runs before each document's own scripts.
 * It comes by DevTools, so no policy of the page applies to it.
 */
export function pageScript(origins: string[], autosubmit = false): string {
  const settings: CommandSettings = {
    origins,
    autosubmit,
    channel: CHANNEL,
    carriedCallKey: CARRIED_CALL_KEY,
  };
  const starts = ['extension/site-tools.js', 'extension/tab-server.js'].map(startOf);
  return `(${String(preparePage)})(${JSON.stringify(settings)}, ${starts.join(', ')}, ${String(watchForTools)});`;
}
