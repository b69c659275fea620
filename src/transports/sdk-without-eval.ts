import { suspendEval } from '../core/schema/zod-eval.js';

/** The SDK builds its schemas while it loads, so this module is imported ahead of it. */
export const resumeEval = suspendEval();
