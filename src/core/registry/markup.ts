import type { Tool } from '../tool.js';

/** Tools made from markup answer with an outcome. */
export const isMarkup = ({ source }: Tool): boolean => source === 'element' || source === 'form';
