// Injected into a page that has no tools: the whole library, and a `<webmcp-site>`.
import { loaderLink } from '../core/loader-link.js';
import { currentTools } from '../core/registry/listing.js';
import { getRegistry } from '../core/registry/registry.js';
import type { Injection } from './watch.js';

export async function start({ channel, autosubmit = false }: Injection): Promise<void> {
  // The page's own copy of the library goes first, since it has the page's options.
  await loaderLink()
    ?.load()
    .catch(() => {});
  await import('../index.js');
  // Markup that was waiting for a library has now become tools.
  const tools = await currentTools(getRegistry());
  if (tools.some(({ descriptor }) => descriptor.name !== 'last_outcome')) return;
  const element = document.createElement('webmcp-site');
  element.toggleAttribute('autosubmit', autosubmit);
  // Outside the body, which a page may replace or count the children of.
  document.documentElement.append(element);
  addEventListener(`${channel}:end`, () => element.remove(), { once: true });
}
