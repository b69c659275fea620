import { messageOf } from '../errors.js';
import { TARGET_PATIENCE_MS } from '../limits.js';
import { lookNow, lookSoon, onPageChange, pageRoots } from '../../dom/page-watcher.js';
import type { Made, Watch } from './made.js';
import { getRegistry, nameTaken } from './registry.js';
import type { Tool } from '../tool.js';

/** Markup that asks for a tool. Either function may throw an authoring mistake. */
export interface Declaration {
  element: Element;
  name: string;
  /** What the tool acts on. Runs after every change of the page, so it must be cheap. No targets, no tool. */
  findTargets(): Element[];
  /** How to fix it when there are no targets. Absent if that is no mistake. */
  noTargets?: string;
  /**
   * Makes the one tool of all declarations that share this name, of which this is the first.
   * It runs again when the targets differ, or after a change inside a node that was passed to `watch`.
   */
  makeTool(group: Declared[], watch: Watch): Made<Tool | undefined>;
}

export interface Declared {
  declaration: Declaration;
  targets: Element[];
}

interface Slot {
  members: Map<Element, Declared & { hadTargets?: boolean }>;
  tool?: Tool;
  /** Another tool holds the name, or the page has too many. */
  blocked?: boolean;
  /** Code that it needs failed to load, which is tried again when an agent asks. */
  unloaded?: boolean;
}

const slots = new Map<string, Slot>();
const names = new WeakMap<Element, string>();
const watchers = new WeakMap<Node, Set<string>>();
const stale = new Set<string>();
/** The downloads that tools are waiting for, each with the rebuild that follows it. */
const arrivals = new Set<Promise<unknown>>();
let insideObserver: MutationObserver | undefined;

/** The matches nearest to `element`: in its own tree, else in the first other tree that has any. */
export function selectAll(element: Element, selector: string): Element[] {
  const inOwnTree = (element.getRootNode() as ParentNode).querySelectorAll(selector);
  return inOwnTree.length
    ? [...inOwnTree]
    : pageRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

function attempt<Value>(element: Element, action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    getRegistry().diagnostics.report(
      (error as { code?: string }).code ?? 'bad-markup',
      messageOf(error),
      element,
    );
  }
}

const targetsOf = (declaration: Declaration): Element[] =>
  attempt(declaration.element, () => declaration.findTargets()) ?? [];

function warnIfStillMissing(slot: Slot, element: Element): void {
  setTimeout(() => {
    lookNow();
    const member = slot.members.get(element);
    const { diagnostics } = getRegistry();
    if (!member || member.hadTargets || diagnostics.list.some((known) => known.element === element)) return;
    diagnostics.report(
      'no-target',
      `Tool "${member.declaration.name}" ${member.declaration.noTargets}`,
      element,
    );
  }, TARGET_PATIENCE_MS);
}

function publish(name: string, slot: Slot, tool: Tool | undefined): void {
  const registry = getRegistry();
  const previous = slot.tool;
  slot.blocked = false;
  if (previous && tool && JSON.stringify(previous.descriptor) === JSON.stringify(tool.descriptor)) {
    Object.assign(previous, tool);
    return;
  }
  if (previous) registry.remove(previous);
  if (tool) attempt(tool.element!, () => registry.add(tool));
  slot.tool = registry.tools.get(name) === tool ? tool : undefined;
  slot.blocked = !slot.tool && registry.tools.has(name);
}

function rebuildAfter(download: Promise<unknown>, name: string, slot: Slot, element: Element): void {
  const arrival: Promise<unknown> = download
    .then(
      () => markStale(name),
      (error: unknown) => {
        slot.unloaded = true;
        getRegistry().diagnostics.report('load-failed', messageOf(error), element);
      },
    )
    .then(() => arrivals.delete(arrival));
  arrivals.add(arrival);
}

function rebuild(name: string, slot: Slot): void {
  for (const [element, member] of slot.members) {
    getRegistry().diagnostics.withdraw(element);
    member.targets = targetsOf(member.declaration);
    if (member.targets.length) member.hadTargets = true;
    else if (member.declaration.noTargets) warnIfStillMissing(slot, element);
  }
  const claimants = [...slot.members.values()].filter(({ targets }) => targets.length);
  // A tool element says more than the `toolname` of its form does.
  const leader =
    claimants.find(({ declaration }) => declaration.element.localName !== 'form') ?? claimants[0];
  const first = leader?.declaration;
  const group = claimants.filter(({ declaration: { element } }) => {
    if (element.localName === first!.element.localName) return true;
    if (!leader!.targets.includes(element)) {
      getRegistry().diagnostics.report('name-taken', nameTaken(name), element);
    }
    return false;
  });
  const watch = (node: Node): void => {
    watchers.set(node, (watchers.get(node) ?? new Set<string>()).add(name));
    insideObserver?.observe(node, { subtree: true, childList: true, attributes: true, characterData: true });
  };
  slot.unloaded = false;
  const made = first && attempt(first.element, () => first.makeTool(group, watch));
  if (made instanceof Promise) rebuildAfter(made, name, slot, first!.element);
  else publish(name, slot, made && { ...made, targets: group.flatMap(({ targets }) => targets) });
  if (!slot.members.size) slots.delete(name);
}

function rebuildStale(evenIfCalled?: boolean): void {
  // A form that is still being parsed would be registered once for each piece of it.
  if (document.readyState === 'loading') return;
  const busy = new Set([...getRegistry().running.keys()].map((record) => record.toolName));
  for (const name of stale) {
    const slot = slots.get(name);
    // A call changes its own form as it goes. Only where it ends up, or its withdrawal, is worth announcing.
    if (busy.has(name) && slot?.tool && slot.members.size && !evenIfCalled) continue;
    stale.delete(name);
    if (slot) rebuild(name, slot);
  }
}

function noteInsideChanges(records: MutationRecord[]): void {
  for (const { target } of records) {
    for (let node: Node | null = target; node; node = node.parentNode) {
      watchers.get(node)?.forEach((name) => stale.add(name));
    }
  }
  if (records.length) lookSoon();
}

function checkTargets(hasUpgrades: boolean): void {
  for (const [name, slot] of slots) {
    if (hasUpgrades) stale.add(name);
    for (const { declaration, targets } of stale.has(name) ? [] : slot.members.values()) {
      const found = targetsOf(declaration);
      if (found.length !== targets.length || found.some((target, index) => target !== targets[index])) {
        stale.add(name);
      }
    }
  }
  rebuildStale();
}

let rebuildQueued = false;

/** Has the tool of this name made again, with the rest of the current burst. */
function markStale(name: string): void {
  stale.add(name);
  if (rebuildQueued) return;
  rebuildQueued = true;
  queueMicrotask(() => {
    rebuildQueued = false;
    rebuildStale();
  });
}

const allArrived = (): Promise<unknown> | undefined =>
  arrivals.size ? Promise.all(arrivals).then(allArrived) : undefined;

function refresh(evenIfCalled?: boolean): Promise<unknown> | undefined {
  if (document.readyState === 'loading') {
    return new Promise((resolve) => document.addEventListener('readystatechange', resolve)).then(() =>
      refresh(),
    );
  }
  noteInsideChanges(insideObserver!.takeRecords());
  slots.forEach((slot, name) => slot.unloaded && stale.add(name));
  lookNow();
  rebuildStale(evenIfCalled);
  return allArrived();
}

function start(): void {
  const registry = getRegistry();
  insideObserver = new MutationObserver(noteInsideChanges);
  onPageChange(checkTargets);
  registry.join({ refresh });
  registry.addEventListener('record', () => stale.size && lookSoon());
  registry.addEventListener('change', () =>
    slots.forEach((slot, name) => slot.blocked && !registry.tools.has(name) && markStale(name)),
  );
  document.addEventListener('DOMContentLoaded', () => checkTargets(false));
  // Style sheets decide which fields a person can see.
  addEventListener('load', () => slots.forEach((_, name) => markStale(name)));
}

/** Withdraws what `element` declared. */
export function retract(element: Element): void {
  const name = names.get(element);
  if (name === undefined) return;
  names.delete(element);
  slots.get(name)?.members.delete(element);
  getRegistry().diagnostics.withdraw(element);
  markStale(name);
}

/**
 * Keeps a tool in the registry for as long as the declaration has targets.
 * Replaces the element's earlier declaration.
 */
export function declare(declaration: Declaration): void {
  const { element, name } = declaration;
  if (!insideObserver) start();
  if (names.get(element) !== name) retract(element);
  names.set(element, name);
  const slot: Slot = slots.get(name) ?? { members: new Map() };
  slots.set(name, slot);
  slot.members.set(element, { declaration, targets: [] });
  markStale(name);
}
