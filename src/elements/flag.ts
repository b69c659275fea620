import { saysNo } from '../core/registry/select.js';

/** The options of a boolean property. */
export const flag = {
  converter: (value: string | null): boolean => value !== null && !saysNo(value),
};
