/**
 * The SDK's default validator, 40 kB that need `eval`.
 * Our server is given another, so this one is never made.
 */
export class AjvJsonSchemaValidator {}

/**
 * All that `@mcp-b/transports` takes from the second generation of the SDK.
 * Our server checks each message itself.
 */
export const JSONRPCMessageSchema = { parse: (message: unknown): unknown => message };
