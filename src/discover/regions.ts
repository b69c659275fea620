import { textOf } from '../dom/labels.js';
import { attribute, matches, queryAll, roleOf } from '../dom/tree.js';
import { holdsData } from '../reader/table-parts.js';
import { ariaNameOf, headingAbove, HEADINGS } from './captions.js';
import type { DiscoveryOptions, Finding } from './finding.js';
import { claimName, shortened, toName, withoutParticulars } from './names.js';
import { PageMap } from './page-map.js';

export const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
/** Parts that the page has given a name. */
const REGIONS = ':is(section,[role=region],[role=feed],[role=log]):is([aria-label],[aria-labelledby],[id])';
const MAX_COLUMNS = 6;

/** The finding for reading a table, or any other part of the page. */
export function readFinding(target: Element, takenNames: Set<string>): Finding {
  const isTable = matches(target, TABLES);
  const [title = ''] = [
    ariaNameOf(target),
    textOf(queryAll(target, isTable ? 'caption' : HEADINGS)[0]),
    headingAbove(target, TABLES),
  ]
    .map(withoutParticulars)
    .filter(Boolean);
  const kind = isTable ? 'table' : 'section';
  const stems = [title, withoutParticulars(attribute(target, 'id') ?? '')].filter(toName);
  const names = [...stems, ...(stems.length ? [] : [kind])].map((stem) => toName(`read ${stem}`));
  const headers = isTable ? queryAll(target, 'thead th,tr:first-child>th,[role=columnheader]') : [];
  const columns = headers.slice(0, MAX_COLUMNS).map(textOf).filter(Boolean).join(', ');
  const description = `Reads the ${kind}${title && ` "${shortened(title)}"`}${columns && `, with the columns ${shortened(columns, 160)}`}.`;
  return {
    kind: 'read',
    name: claimName(names, takenNames),
    description,
    targets: [target],
    isHarmless: true,
  };
}

/** The main content's tables of data, and its named sections that hold neither a table nor a form. */
export function discoverRegions(
  { skip, takenNames = new Set() }: DiscoveryOptions = {},
  page = new PageMap(),
): Finding[] {
  const isWorthReading = (region: Element): boolean =>
    matches(region, TABLES)
      ? holdsData(region) && !/^(presentation|none)$/.test(roleOf(region))
      : !region.querySelector(`${TABLES},form,${REGIONS}`) && !!textOf(region);
  return page
    .select('table,section,[role]')
    .filter(
      (region) =>
        matches(region, `${TABLES},${REGIONS}`) &&
        page.isContent(region) &&
        !skip?.(region) &&
        region.checkVisibility() &&
        isWorthReading(region),
    )
    .map((region) => readFinding(region, takenNames));
}
