import { isObject } from '../core/json.js';
import { MAX_DEPTH } from '../core/limits.js';
import { isMarkup } from '../core/registry/markup.js';
import { ACCEPTED_KEY, REFUSED_AT_TOP } from '../core/schema/faults.js';
import type { JsonSchema, Tool, ToolDescriptor } from '../core/tool.js';
import type { Finding } from './finding.js';
import { clip } from './wording.js';

interface Rule<Subject> extends Pick<Finding, 'severity' | 'problem' | 'fix'> {
  breaks(subject: Subject): boolean;
}

const MAX_LISTED = 5;

const TOOL_RULES: Rule<ToolDescriptor>[] = [
  {
    breaks: ({ name }) => name.includes('.'),
    severity: 'refused',
    problem: 'OpenAI and Anthropic refuse a dot in a name.',
    fix: 'Use "_" or "-".',
  },
  {
    breaks: ({ name }) => name.length > 64,
    severity: 'refused',
    problem: 'OpenAI and Anthropic refuse a name of over 64 characters.',
    fix: 'Shorten it, leaving room for the prefix that a client adds.',
  },
  {
    breaks: ({ name }) => !/^[a-z_]/i.test(name),
    severity: 'refused',
    problem: 'Gemini refuses a name that does not start with a letter or "_".',
    fix: 'Start it with a letter.',
  },
  {
    breaks: ({ inputSchema }) => REFUSED_AT_TOP.some((keyword) => keyword in inputSchema),
    severity: 'refused',
    problem: `Anthropic or OpenAI refuses ${REFUSED_AT_TOP.join(', ')} at the top of an input schema.`,
    fix: 'List every argument under properties and check the combination in the tool, or make a tool for each case.',
  },
  {
    breaks: ({ name }) => name.length > 30 && name.length <= 64,
    severity: 'advice',
    problem: 'Chrome advises at most 30 characters for a name.',
    fix: 'Shorten it.',
  },
  {
    breaks: ({ description }) => description.length > 500,
    severity: 'advice',
    problem: 'Chrome advises at most 500 characters for a description.',
    fix: 'Say only what the tool does and when to use it.',
  },
];

interface SchemaNode {
  schema: JsonSchema;
  path: string;
  /** Set if the node is a property. */
  key?: string;
}

const has =
  (...keywords: string[]) =>
  ({ schema }: SchemaNode): boolean =>
    keywords.some((keyword) => schema[keyword] !== undefined);
const choicesOf = ({ schema }: SchemaNode): unknown[] => (Array.isArray(schema.enum) ? schema.enum : []);
const strict = (problem: string, fix: string, breaks: (node: SchemaNode) => boolean): Rule<SchemaNode> => ({
  severity: 'strict',
  problem,
  fix,
  breaks,
});

const SCHEMA_RULES: Rule<SchemaNode>[] = [
  {
    breaks: ({ key = 'none' }) => !ACCEPTED_KEY.test(key),
    severity: 'refused',
    problem: 'Anthropic and Gemini refuse the key',
    fix: 'Use 1 to 64 of A-Z, a-z, 0-9 and "_".',
  },
  {
    breaks: ({ key = '' }) => ACCEPTED_KEY.test(key) && /[.-]/.test(key),
    severity: 'refused',
    problem: 'Gemini refuses "." and "-" in the key',
    fix: 'Use "_".',
  },
  {
    breaks: ({ schema, key }) => key !== undefined && String(schema.description).length > 150,
    severity: 'advice',
    problem: 'Chrome advises at most 150 characters for the description of',
    fix: 'Shorten it. For a form field, give it a <webmcp-param> with a description.',
  },
  strict('OpenAI refuses allOf, not and if, in', 'Write it as one plain schema.', has('allOf', 'not', 'if')),
  strict(
    'OpenAI refuses more than 1,000 enum values, in',
    'Take text and check it in the tool.',
    (node) => choicesOf(node).length > 1000,
  ),
  strict('Anthropic refuses oneOf, and anyOf beside type, in', 'Use anyOf alone.', ({ schema }) =>
    Boolean(schema.oneOf || (schema.anyOf && schema.type)),
  ),
  strict(
    'Anthropic refuses numeric and length bounds, in',
    'State them in the description if your agents use that mode.',
    has('minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'minLength', 'maxLength'),
  ),
  strict('Anthropic refuses lookaround in the pattern of', 'Simplify the pattern.', ({ schema }) =>
    /\(\?<?[=!]/.test(String(schema.pattern)),
  ),
  strict(
    'Gemini refuses const, multipleOf and uniqueItems, in',
    'Use an enum, or the description.',
    has('const', 'multipleOf', 'uniqueItems'),
  ),
  strict(
    'Gemini refuses a list of types, in',
    'Give one type, and make it optional in place of null.',
    ({ schema }) => Array.isArray(schema.type),
  ),
  strict('Gemini refuses empty or non-string enum values, in', 'List non-empty strings.', (node) =>
    choicesOf(node).some((choice) => typeof choice !== 'string' || !choice),
  ),
];

function collectNodes(
  schema: unknown,
  path: string[],
  nodes: SchemaNode[],
  key?: string,
  depth = 0,
): SchemaNode[] {
  if (depth > MAX_DEPTH || (!isObject(schema) && key === undefined)) return nodes;
  const node: JsonSchema = isObject(schema) ? schema : {};
  nodes.push({ schema: node, key, path: path.join('.') || 'the arguments' });
  for (const [name, member] of Object.entries(node.properties ?? {})) {
    collectNodes(member, [...path, name], nodes, name, depth + 1);
  }
  for (const [name, member] of Object.entries(node.$defs ?? node.definitions ?? {})) {
    collectNodes(member, [name], nodes, undefined, depth + 1);
  }
  for (const member of [
    node.items,
    node.prefixItems,
    node.additionalProperties,
    node.anyOf,
    node.oneOf,
    node.allOf,
  ].flat()) {
    collectNodes(member, path, nodes, undefined, depth + 1);
  }
  return nodes;
}

function listed(nodes: SchemaNode[]): string {
  const paths = [...new Set(nodes.map(({ path }) => clip(path, 80)))];
  return (
    paths.slice(0, MAX_LISTED).join(', ') +
    (paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : '')
  );
}

export interface Review {
  findings: Finding[];
  /** What the tool adds to the list that an agent reads. */
  characters: number;
}

const reviews = new WeakMap<ToolDescriptor, Review>();

/** The library adds `offset` to the tools that read in parts, and an author cannot change it. */
const isOwnOffset = (tool: Tool, { path }: SchemaNode): boolean => isMarkup(tool) && path === 'offset';

function review(tool: Tool): Review {
  const { descriptor } = tool;
  const findingOf = ({ severity, problem, fix }: Rule<never>): Finding => ({
    severity,
    code: 'provider',
    problem,
    fix,
  });
  const findings = TOOL_RULES.filter((rule) => rule.breaks(descriptor)).map(findingOf);
  const nodes = collectNodes(descriptor.inputSchema, [], []).filter((node) => !isOwnOffset(tool, node));
  for (const rule of SCHEMA_RULES) {
    const broken = nodes.filter(rule.breaks);
    if (broken.length) findings.push(findingOf({ ...rule, problem: `${rule.problem} ${listed(broken)}.` }));
  }
  return { findings, characters: JSON.stringify(descriptor).length };
}

/** What model providers and Chrome make of a tool. It is worked out once for each descriptor. */
export function reviewOf(tool: Tool): Review {
  if (!reviews.has(tool.descriptor)) reviews.set(tool.descriptor, review(tool));
  return reviews.get(tool.descriptor)!;
}
