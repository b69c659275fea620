// `tools` and `call`: the site is opened for one question.
import { setTimeout as delay } from 'node:timers/promises';
import type { Tool } from '@modelcontextprotocol/server';

import type { JsonSchema, ToolResult } from '../core/tool.js';
import { log } from '../relay/log.js';
import { toArguments, type Command } from './arguments.js';
import { closeBrowsers } from './browser/launch.js';
import { awaitIdle, isSignInPage } from './browser/open-page.js';
import type { Site } from './site/site.js';
import { startSite } from './start-site.js';
import { counted, oneLine, print, printJson } from './terminal.js';

const LOOK_MS = 500;
const MAX_CHOICES = 10;

/**
 * Most sites return to the page that was asked for.
 * Where one does not, only the person knows when they are done.
 */
async function awaitSignIn(site: Site): Promise<void> {
  const { url: wanted, main } = site.browser;
  const first = main!.page;
  let isConfirmed = false;
  process.stdin.once('data', () => (isConfirmed = true));
  log('If the window does not close by itself afterwards, press Enter here.');
  const isBack = async (): Promise<boolean> =>
    main!.page !== first &&
    !main!.whereabouts.isParsing &&
    main!.page?.url === wanted.href &&
    !(await isSignInPage(main!.driver, wanted));
  while (!isConfirmed && !(await isBack())) {
    if (main!.whereabouts.isClosed) throw new Error('The window was closed before anyone had signed in.');
    await delay(LOOK_MS);
  }
  if (isConfirmed) await site.open();
  else site.browser.awaitsSignIn = false;
}

async function withSite<Value>(
  command: Command,
  use: (site: Site, tools: Tool[]) => Value | Promise<Value>,
): Promise<Value> {
  try {
    const site = await startSite(command);
    await site.ready();
    while (site.browser.awaitsSignIn) await awaitSignIn(site);
    const { main } = site.browser;
    await awaitIdle(main!.driver);
    await main!.page?.refresh();
    return await use(site, main!.page?.tools ?? []);
  } finally {
    await closeBrowsers();
  }
}

function describeArgument(key: string, schema: JsonSchema, isRequired: boolean): string {
  const choices = [schema.enum ?? schema.items?.enum ?? []].flat().map((choice) => JSON.stringify(choice));
  const more = choices.length > MAX_CHOICES ? [`${choices.length - MAX_CHOICES} more`] : [];
  const kind = [schema.type ?? 'any', isRequired ? 'required' : []].flat().join(', ');
  const details = [schema.description, [...choices.slice(0, MAX_CHOICES), ...more].join(' | ')];
  return `    ${oneLine(`${key} (${kind}) ${details.filter(Boolean).join(' ')}`)}`;
}

function describeTool({ name, description = '', inputSchema }: Tool): string {
  const { properties = {}, required = [] } = inputSchema as JsonSchema;
  const lines = Object.entries(properties).map(([key, schema]) =>
    describeArgument(key, schema, required.includes(key)),
  );
  return [oneLine(name), `  ${oneLine(description)}`, ...lines].join('\n');
}

export function printTools(command: Command): Promise<void> {
  return withSite(command, ({ browser }, tools) => {
    const { url } = browser.main!.whereabouts;
    if (command.flags.json) printJson({ url, tools });
    else print([`${url} has ${counted(tools.length, 'tool')}.`, ...tools.map(describeTool)].join('\n\n'));
  });
}

const textOf = ({ content }: ToolResult): string =>
  content
    .map((block) => block.text ?? `[${block.type}${block.mimeType ? `, ${String(block.mimeType)}` : ''}]`)
    .join('\n');

/** An outcome as it is. A script's answer, or a failure before any tool ran, is given the same shape. */
function asOutcome(result: ToolResult): Record<string, unknown> {
  const { structuredContent: data, content, isError } = result;
  const image = content.find(({ type }) => type === 'image');
  const isOutcome =
    /^\[(ok|sent|invalid|rejected|cancelled)\b/.test(content[0]?.text ?? '') &&
    typeof data?.status === 'string';
  if (isOutcome) return { ...data, ...(image && { data: image }) };
  return { status: isError ? 'rejected' : 'ok', text: textOf(result), data: data ?? image };
}

export function printCall(command: Command): Promise<number> {
  const [, name = '', json] = command.operands;
  const input = toArguments(json);
  return withSite(command, async (site, tools) => {
    if (!tools.some((tool) => tool.name === name)) {
      throw new Error(
        `The page has no tool named "${name}". It has: ${tools.map((tool) => tool.name).join(', ')}.`,
      );
    }
    let result = await site.call(name, input, {});
    while (result.structuredContent?.pending && result.structuredContent.next === 'last_outcome') {
      result = await site.call('last_outcome', {}, {});
    }
    await site.browser.downloads.finish();
    if (command.flags.json) printJson(asOutcome(result));
    else print(textOf(result));
    return result.isError ? 1 : 0;
  });
}
