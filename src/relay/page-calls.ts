// Resolves a client's tool name to one tab, calls it, and rewrites the tool names in the outcome.
import { LAST_OUTCOME } from '../core/call/last-outcome.js';
import { isObject } from '../core/json.js';
import type { Arguments, ToolResult } from '../core/tool.js';
import type { CallRequest } from './page.js';
import type { Catalog } from './catalog.js';
import { callInTab, NotOffered, outcomeIn } from './follow-call.js';
import { ANSWER_MS } from './limits.js';
import { deliverable, withNote } from './results.js';
import type { Tab } from './tab.js';
import type { Claim } from './tool-names.js';

const MAX_CANDIDATES = 20;

export interface PageCall {
  /** A tool's listed name, or the name that its page gave it. */
  name: string;
  input: Arguments;
  tabId?: number;
}

type Target = Pick<Claim, 'tab' | 'wanted'>;

/** Undefined if the name is unknown, is ambiguous, or has passed to another tab since it was last listed. */
function targetOf({ names, tabs }: Catalog, { name, tabId }: PageCall): Target | undefined {
  const claim = names.get(name);
  if (tabId !== undefined) {
    if (claim?.tab.hasId(tabId)) return claim;
    const [tab] = tabs.all.filter((each) => each.hasId(tabId)).sort((a, b) => b.movedAt - a.movedAt);
    return tab && { tab, wanted: name };
  }
  if (claim) return claim.isUnannounced ? undefined : claim;
  const [only, rival] = names.claims.filter(({ wanted }) => wanted === name);
  return rival || only?.isUnannounced ? undefined : only;
}

/** Waits for tabs that are between pages, since the next page may have the unknown tool. */
async function awaitTarget(
  catalog: Catalog,
  call: PageCall,
  signal?: AbortSignal,
): Promise<Target | undefined> {
  const limit = { deadline: Date.now() + ANSWER_MS, signal };
  const isKnown = (): unknown => catalog.names.get(call.name) ?? targetOf(catalog, call);
  for (const tab of catalog.tabs.all) await tab.changes.until(() => !tab.following || isKnown(), limit);
  await catalog.waitForReturn(isKnown);
  return targetOf(catalog, call);
}

function refusal(catalog: Catalog, { name }: PageCall, whenEmpty: string): Error {
  const quoted = JSON.stringify(name.slice(0, 128));
  const claim = catalog.names.get(name);
  const candidates = [...catalog.entries.values()]
    .filter(({ tool }) => tool.name === (claim?.wanted ?? name))
    .slice(0, MAX_CANDIDATES)
    .map(({ claim: { name: listed, tab }, page }) => `${listed} in tab ${tab.id} (${page.url})`);
  if (!candidates.length) {
    const advice = catalog.entries.size
      ? 'Its tab may have been closed or have navigated. Call webmcp_list_tools.'
      : whenEmpty;
    return new Error(`There is no tool named ${quoted}, so nothing was sent. ${advice}`);
  }
  const cause = claim
    ? `There is no tool named ${quoted} any more on the page that had it`
    : `The name ${quoted} does not say which tab is meant`;
  const advice = 'If you mean one of these pages, give its name and tabId to webmcp_call_tool:';
  return new Error(`${cause}, so nothing was sent. ${advice} ${candidates.join(', ')}.`);
}

/**
 * Replaces the page's own tool names in an outcome by the listed ones, since the plain name may belong to
 * another tab.
 */
function withListedNames(catalog: Catalog, tab: Tab, result: ToolResult): ToolResult {
  const outcome = outcomeIn(result);
  const changes: string[] = [];
  const listed = (wanted: string): string => {
    const name = catalog.nameIn(tab, wanted);
    if (name !== wanted) changes.push(`${wanted} as ${name}`);
    return name;
  };
  if (outcome.next === LAST_OUTCOME) outcome.next = listed(LAST_OUTCOME);
  for (const tool of Array.isArray(outcome.tools) ? outcome.tools.slice(0, 1000) : []) {
    if (isObject(tool) && typeof tool.name === 'string') tool.name = listed(tool.name.slice(0, 128));
  }
  return changes.length
    ? withNote(result, `In this tab (tabId ${tab.id}), call ${changes.join(', ')}.`)
    : result;
}

/** Calls a page's tool. `whenEmpty` is the advice to give if no page has any. */
export async function callPage(
  catalog: Catalog,
  call: PageCall,
  options: CallRequest,
  whenEmpty: string,
): Promise<ToolResult> {
  const target = targetOf(catalog, call) ?? (await awaitTarget(catalog, call, options.signal));
  if (!target) throw refusal(catalog, call, whenEmpty);
  try {
    const answer = await callInTab(target.tab, target.wanted, call.input, options);
    return withListedNames(catalog, target.tab, deliverable(answer));
  } catch (error) {
    throw error instanceof NotOffered ? refusal(catalog, call, whenEmpty) : error;
  }
}
