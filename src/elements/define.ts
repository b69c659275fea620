import { WebMCPFormTool } from './form-tool.js';
import { WebMCPInspector } from './inspector/inspector-element.js';
import { WebMCPParam } from './param-element.js';
import { WebMCPSite } from './webmcp-site.js';
import { WebMCPTool } from './webmcp-tool.js';

const tags: Record<string, CustomElementConstructor> = {
  'webmcp-form-tool': WebMCPFormTool,
  'webmcp-tool': WebMCPTool,
  'webmcp-param': WebMCPParam,
  'webmcp-site': WebMCPSite,
  'webmcp-inspector': WebMCPInspector,
};

/** Defines each tag that is still free, so a second copy of the library is harmless. */
export function defineElements(): void {
  for (const [tag, element] of Object.entries(tags)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
