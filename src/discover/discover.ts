import { closest, matches } from '../dom/tree.js';
import {
  buttonFamilies,
  discoverButtons,
  formSentBy,
  isPlainLink,
  PRESSABLE,
  pressablesOf,
  pressFinding,
} from './buttons.js';
import type { DiscoveryOptions, Finding } from './finding.js';
import { discoverForms } from './forms.js';
import { claimName } from './names.js';
import { PageMap } from './page-map.js';
import { discoverRegions, readFinding, TABLES } from './regions.js';

/** Everything on the page that would make a tool: forms, then tables and sections, then buttons. */
export function discover({ skip, takenNames = new Set() }: DiscoveryOptions = {}): Finding[] {
  const page = new PageMap();
  return [discoverForms, discoverRegions, discoverButtons].flatMap((find) =>
    find({ skip, takenNames }, page),
  );
}

/**
 * What a person means who points at `element`:
 * the button, link, table or form around it, else the element itself.
 */
export function meantBy(element: Element): Element {
  const pressable = closest(element, PRESSABLE);
  if (pressable) return formSentBy(pressable) ?? pressable;
  return (element as HTMLInputElement).form ?? closest(element, `${TABLES},form`) ?? element;
}

/**
 * The tool that this very element would make, together with its look-alikes.
 * What is no form, button or link is read.
 */
export function findingFor(element: Element, takenNames = new Set<string>()): Finding {
  const page = new PageMap();
  const isAmong = (targets: Element[]): boolean => targets.includes(element);
  const form = matches(element, 'form') && discoverForms({}, page).find(({ targets }) => isAmong(targets));
  if (form) return { ...form, name: claimName([form.name], takenNames) };
  if (!matches(element, PRESSABLE)) return readFinding(element, takenNames);
  const family = isPlainLink(element) ? undefined : buttonFamilies(pressablesOf(page)).find(isAmong);
  return pressFinding(family ?? [element], takenNames);
}
