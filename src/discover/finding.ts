/** A part of the page that would make a tool. */
export interface Finding {
  /** `form` is for `<webmcp-form-tool>`. The others are the attributes of `<webmcp-tool>`. */
  kind: 'form' | 'read' | 'click' | 'open';
  name: string;
  description: string;
  /** Several for a listing, such as the "Add to cart" form of each product. */
  targets: Element[];
  /** Whether it may run without the person: reading, a plain link or a search. */
  isHarmless: boolean;
  /** For a form. */
  purpose?: FormPurpose;
}

/**
 * `password` is any form with one that does not sign in.
 * `sign-in`, `password` and `card` are never sent unasked.
 */
export type FormPurpose = 'search' | 'sign-in' | 'password' | 'card' | 'other';

export interface DiscoveryOptions {
  /** Leaves out a form, button or table, such as one that has a tool already. */
  skip?: (element: Element) => boolean;
  /** Names that are in use. Each name that is given out is added. */
  takenNames?: Set<string>;
}
