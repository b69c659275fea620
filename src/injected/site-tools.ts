// Injected into a page that has no tools: the whole library, which starts at once, and a `<webmcp-site>`.
import '../index.js';
import { currentTools } from '../core/registry/listing.js';
import { getRegistry } from '../core/registry/registry.js';
import type { Injection } from './watch.js';

const parsed = (): Promise<unknown> | undefined =>
  document.readyState === 'loading'
    ? new Promise((resolve) => addEventListener('DOMContentLoaded', resolve, { once: true }))
    : undefined;

export async function start({ channel, autosubmit = false }: Injection): Promise<void> {
  await parsed();
  // Markup that was waiting for a library has now become tools.
  if ((await currentTools(getRegistry())).some(({ isFixed }) => !isFixed)) return;
  const element = document.createElement('webmcp-site');
  element.toggleAttribute('autosubmit', autosubmit);
  // Outside the body, which a page may replace or count the children of.
  document.documentElement.append(element);
  addEventListener(`${channel}:end`, () => element.remove(), { once: true });
}
