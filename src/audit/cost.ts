import type { Tool } from '../core/tool.js';
import type { Finding } from './finding.js';
import { reviewOf } from './provider-rules.js';
import { formatNumber } from './wording.js';

const CHARACTERS_PER_TOKEN = 4;

/** What the list of tools adds to each of an agent's requests. */
export interface Cost {
  characters: number;
  /** An estimate. */
  tokens: number;
  /** The largest first. */
  tools: { name: string; characters: number }[];
}

export function costOf(tools: Tool[]): Cost {
  const sizes = tools
    .map((tool) => ({ name: tool.descriptor.name, characters: reviewOf(tool).characters }))
    .sort((one, other) => other.characters - one.characters);
  const characters = sizes.reduce((sum, size) => sum + size.characters, 0);
  return { characters, tokens: Math.round(characters / CHARACTERS_PER_TOKEN), tools: sizes };
}

/** What is wrong with the list as a whole. */
export function checkCost({ tools, characters }: Cost): Finding[] {
  const [code, fix] = ['too-many-tools', 'Register only the tools that this page needs.'];
  if (tools.length > 100 || characters > 64 * 1024) {
    const problem = `ChatGPT's browser is reported to drop every tool of a page with over 100 of them, or over 64 KiB of descriptors.`;
    return [{ severity: 'refused', code, problem, fix }];
  }
  const problem = `Lighthouse warns above 40 tools, and this page has ${formatNumber(tools.length)}.`;
  return tools.length > 40 ? [{ severity: 'advice', code, problem, fix }] : [];
}
