// Zod's JSON Schema writer, as its classic API imports it. Only the MCP SDK uses that API in our bundles, and
// only to parse. This is CommonJS so that the fifty other names, which nothing calls, need not be listed.
exports.aggregateChecks = () => ({});
exports.createStandardJSONSchemaMethod = () => undefined;
