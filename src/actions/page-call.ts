// `read_page`: the page that the tab is on.
import { DEFAULT_MAX_LENGTH } from '../core/limits.js';
import { getRegistry } from '../core/registry/registry.js';
import type { Arguments } from '../core/tool.js';
import { readVisited } from '../engine/answer/page-text.js';
import { hasLatestPart, laterPart } from '../engine/answer/read-more.js';
import type { Verdict } from '../engine/answer/verdict.js';
import { pageTools } from '../engine/carry/page-tools.js';
import type { Interaction } from '../engine/interaction.js';
import { isFurniture } from '../reader/furniture.js';
import { mainContent } from '../reader/main-content.js';
import { readMarkdown } from '../reader/markdown.js';
import { nextPageOf } from '../reader/next-page.js';
import { findPassages } from '../reader/passages.js';
import { findFields } from './find-fields.js';
import type { Action } from './spec.js';

export { checkArguments as check } from './check-arguments.js';

/**
 * All that the page shows besides its content:
 * the menus, sidebars and footer, and what its closed menus hold.
 */
function readSurroundings(): string {
  const view = getRegistry().pageView;
  const main = mainContent(document);
  const inMain: Element[] = [];
  const noteFurniture = (element: Element): boolean =>
    element !== main && isFurniture(element) && inMain.push(element) > 0;
  readMarkdown(main, { skip: noteFurniture });
  const skip = (element: Element): boolean => element === main || !!view?.skip(element);
  const text = readMarkdown([document.body, ...inMain], { skip, isButton: view?.isButton });
  // Its own headings would end the section.
  return ['## Site navigation', text.replace(/^#+ /gm, ''), view?.closedMenus()].filter(Boolean).join('\n\n');
}

async function find(words: string, maxLength = DEFAULT_MAX_LENGTH): Promise<Pick<Verdict, 'text' | 'tools'>> {
  const tools = findFields(await pageTools(), words, maxLength);
  const text = findPassages(`${readVisited(document)}\n\n${readSurroundings()}`, words);
  return tools.length
    ? { text: text || 'Only a tool has these words.', tools }
    : { text: text || `Nothing on this page has all of the words ${JSON.stringify(words)}.` };
}

export async function run(action: Action, input: Arguments, interaction: Interaction): Promise<Verdict> {
  const words = String(input.find ?? '').trim();
  const offset = (input.offset as number | undefined) ?? 0;
  if (offset && hasLatestPart(words)) return { ...laterPart(offset), isPaged: true };

  interaction.keepSecretsOf(document.body);
  interaction.wording.paging = { offset, words };
  const page = { status: 'ok' as const, url: location.href };
  if (words) return { ...page, ...(await find(words, action.maxLength)) };
  const text = readVisited(document) || 'The page shows no content.';
  return offset
    ? { ...page, text }
    : { ...page, text, nextPage: nextPageOf(document), tools: await pageTools() };
}
