import { globalConfig } from 'zod/v4/core';

/**
 * Zod tries `new Function` when it builds an object schema, which a strict CSP reports as a violation.
 * The switch for that is shared with the page's own Zod, so this returns the function that puts it back.
 */
export function suspendEval(): () => void {
  const { jitless } = globalConfig;
  globalConfig.jitless = true;
  return () => void (globalConfig.jitless = jitless);
}
