import { ToolSchema, type Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { currentTools } from '../core/registry/listing.js';
import type { Registry } from '../core/registry/registry.js';
import type { JsonSchema, Tool, ToolDescriptor } from '../core/tool.js';
import { schemaFault } from '../core/schema/faults.js';

/** Changes this close together are one burst, as when a script awaits each registration. */
const BURST_GAP_MS = 25;
/** A page that never pauses is still announced this often. */
const LONGEST_BURST_MS = 1000;

const converted = new WeakMap<ToolDescriptor, McpTool[]>();

/** The schema of `structuredContent`, which MCP requires to be an object. */
function structuredSchema(tool: Tool): JsonSchema | undefined {
  const { outputSchema } = tool.descriptor;
  return outputSchema && (outputSchema.type ?? 'object') === 'object'
    ? { ...outputSchema, type: 'object' }
    : undefined;
}

/** A client refuses the whole list for one malformed tool, so such a tool is left out. */
function toMcp(registry: Registry, tool: Tool): McpTool[] {
  const { descriptor } = tool;
  if (converted.has(descriptor)) return converted.get(descriptor)!;
  const listed: McpTool = JSON.parse(JSON.stringify({ ...descriptor, outputSchema: structuredSchema(tool) }));
  const issue = ToolSchema.safeParse(listed).error?.issues[0];
  const outputFault = schemaFault(listed.outputSchema);
  const fault = issue
    ? `${issue.path.join('.')}: ${issue.message}`
    : outputFault && `outputSchema at ${outputFault}`;
  if (fault) {
    registry.diagnostics.report(
      'bad-tool',
      `Tool "${descriptor.name}" is hidden from MCP clients. Correct its ${fault}`,
      tool.element,
    );
  }
  converted.set(descriptor, fault ? [] : [listed]);
  return converted.get(descriptor)!;
}

/**
 * The tools as one connection sees them. Calls `announce` after each burst of changes that made a difference.
 */
export class ToolList {
  readonly #registry: Registry;
  readonly #announce: () => void;
  /** The list that every client of the connection has, or was told to fetch. */
  #known?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #burstStart?: number;

  constructor(registry: Registry, announce: () => void, stop: AbortSignal) {
    this.#registry = registry;
    this.#announce = announce;
    this.#known = this.#fingerprint();
    registry.addEventListener('change', () => this.#noteChange(), { signal: stop });
    stop.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  async current(): Promise<McpTool[]> {
    const tools = await currentTools(this.#registry);
    // This client sees the middle of a burst, so it needs to hear of its end even if that undoes the change.
    if (this.#burstStart !== undefined && this.#fingerprint() !== this.#known) this.#known = undefined;
    return tools.flatMap((tool) => toMcp(this.#registry, tool));
  }

  #fingerprint(): string {
    return [...this.#registry.tools.values()]
      .map((tool) => JSON.stringify(tool.descriptor))
      .sort()
      .join();
  }

  #noteChange(): void {
    this.#burstStart ??= performance.now();
    if (performance.now() - this.#burstStart > LONGEST_BURST_MS) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#endBurst(), BURST_GAP_MS);
  }

  #endBurst(): void {
    const before = this.#known;
    this.#burstStart = undefined;
    this.#known = this.#fingerprint();
    if (this.#known !== before) this.#announce();
  }
}
