import { allowedOrigins, toUrl, type Command } from './arguments.js';
import { launch } from './browser/launch.js';
import type { Site } from './site/site.js';

/** Starts the browser first, so that the MCP SDK loads while it comes up. */
export async function startSite({ operands, flags }: Command, onChange?: () => void): Promise<Site> {
  const url = toUrl(operands[0]!);
  allowedOrigins(flags);
  const first = [launch(flags)];
  // `ready` reports the failure.
  first[0]!.catch(() => {});
  const { Site } = await import('./site/site.js');
  return new Site(url, flags, () => first.pop() ?? launch(flags), onChange);
}
