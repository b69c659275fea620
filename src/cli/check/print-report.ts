import type { ReportedFinding } from '../../audit/report.js';
import type { PageReport } from '../../injected/report.js';
import { counted, oneLine, print } from '../terminal.js';

/** One page's part of the result. With `error`, it could not be checked. */
export type Checked = { url: string } & ({ error: string } | (PageReport & { changes: string[] }));

function describeFinding({ severity, tool, field, where, problem, fix }: ReportedFinding): string[] {
  const place = [tool ?? where, field].filter(Boolean).join(', field ');
  const line = oneLine(`${place && `${place}: `}${problem}`);
  return [`  ${severity.padEnd(8)} ${line}`, ...(fix ? [`           Fix: ${oneLine(fix)}`] : [])];
}

export function printPage(page: Checked): void {
  if ('error' in page) return;
  const { url, cost, findings, suggestions, changes } = page;
  const size = `${counted(cost.tools.length, 'tool')}, ${counted(cost.characters, 'character')}`;
  const suggested = suggestions.flatMap(({ name, markup }) => [
    `  no tool  A form has no tool. To offer it as ${oneLine(name)}, add:`,
    ...markup.split('\n').map((line) => `           ${line}`),
  ]);
  const lines = [
    `${url}: ${size} (about ${counted(cost.tokens, 'token')})`,
    // The last two kinds are too many for a log, and are in the JSON.
    ...findings
      .filter(({ severity }) => severity !== 'strict' && severity !== 'info')
      .flatMap(describeFinding),
    ...changes.map((change) => `  changed  ${oneLine(change)}`),
    ...suggested,
  ];
  print(`${lines.join('\n')}\n`);
}

export interface Totals {
  pages: number;
  faults: number;
  changes: number;
  unchecked: number;
}

export function printTotals(
  { pages, faults, changes, unchecked }: Totals,
  snapshot?: { file: string; isUpdated: boolean },
): void {
  const sentences = [`Checked ${counted(pages - unchecked, 'page')}: ${counted(faults, 'mistake')}.`];
  if (unchecked) sentences.push(`${counted(unchecked, 'page')} could not be checked.`);
  if (snapshot?.isUpdated) sentences.push(`Wrote ${snapshot.file}, with ${counted(changes, 'change')}.`);
  else if (snapshot && changes) {
    sentences.push(`${counted(changes, 'change')} from ${snapshot.file}; to accept, add --update.`);
  }
  if (pages > unchecked) print(sentences.join(' '));
}
