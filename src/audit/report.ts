import { currentTools } from '../core/registry/listing.js';
import { TARGET_PATIENCE_MS } from '../core/limits.js';
import { attribute, tagOf } from '../dom/tree.js';
import { checkCost, costOf, type Cost } from './cost.js';
import { isFault, type AuditedPage, type Finding } from './finding.js';
import { checkMarkup } from './markup-checks.js';
import { drafter, markupOf, partsWithoutTool } from './suggestions.js';
import { checkTool } from './tool-checks.js';
import { clip } from './wording.js';

export interface ReportedFinding extends Omit<Finding, 'element'> {
  /** The start of the element's tag, by which an author finds it in a template. */
  where?: string;
}

/** Everything that the inspector says about a page, as plain JSON. Its strings hold the page's own text. */
export interface Report {
  /** Faults first. */
  findings: ReportedFinding[];
  /** How many of the findings are a `mistake` or `refused`. */
  faults: number;
  cost: Cost;
  /** The forms that have no tool, each with the markup that gives it one. */
  suggestions: { name: string; markup: string }[];
}

/** Other attributes may hold a token or what a person typed. */
function startTagOf(element: Element): string {
  const attributes = ['id', 'name', 'toolname'].flatMap((name) => {
    const value = attribute(element, name);
    return value === null ? [] : [` ${name}="${clip(value, 80)}"`];
  });
  return `<${tagOf(element)}${attributes.join('')}>`;
}

/** The library takes a missing target for a mistake only when it has had time to be rendered. */
async function awaitTargets(page: AuditedPage): Promise<void> {
  await currentTools(page.registry);
  if (!checkMarkup(page).some(({ code, severity }) => code === 'awaits-target' && severity !== 'info')) {
    return;
  }
  await new Promise((resolve) => setTimeout(resolve, TARGET_PATIENCE_MS));
}

/** Runs every check. It calls no tool and changes nothing on the page. */
export async function reportOn(page: AuditedPage): Promise<Report> {
  await awaitTargets(page);
  const tools = await currentTools(page.registry);
  const cost = costOf(tools);
  const findings = [...checkMarkup(page), ...checkCost(cost), ...tools.flatMap(checkTool)];
  const forms = partsWithoutTool(page).filter(({ kind }) => kind === 'form');
  return {
    findings: findings
      .sort((one, other) => Number(isFault(other)) - Number(isFault(one)))
      .map(({ element, ...finding }) => ({ ...finding, where: element && startTagOf(element) })),
    faults: findings.filter(isFault).length,
    cost,
    suggestions: forms.map(drafter()).map((draft) => ({ name: draft.name, markup: markupOf(draft) })),
  };
}
