import type { Progress } from '../tool.js';

const STEP = 0.001;

/** MCP requires each report to be higher than the last, so one that is not is raised by a small step. */
export function rising(report?: (progress: Progress) => void): (progress: Progress) => void {
  let last = -STEP;
  return (given) => {
    last = given.progress > last ? given.progress : last + STEP;
    report?.({ ...given, progress: last });
  };
}
