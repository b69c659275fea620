import type { McpServers } from '../relay/mcp-servers.js';
import type { Command } from './arguments.js';
import { closeBrowsers } from './browser/launch.js';
import { startSite } from './start-site.js';

/** Resolves when the client has gone, and rejects if the site cannot be opened to begin with. */
export async function serve(command: Command): Promise<void> {
  const clients: { servers?: McpServers } = {};
  try {
    const site = await startSite(command, () => clients.servers?.announceChange());
    const opened = site.ready();
    opened?.catch(() => {});
    const { siteServers } = await import('./site/site-servers.js');
    clients.servers = siteServers(site);
    await Promise.all([opened, clients.servers.serveStdio()]);
  } finally {
    await closeBrowsers();
  }
}
