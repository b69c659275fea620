/**
 * What a maker of tools gives: its product, or the download of code that it needs first.
 * It is asked again when that has arrived.
 */
export type Made<Product> = Product | Promise<unknown>;

/** Takes each node that a tool's schema depends on. A change inside it has the tool made again. */
export type Watch = (node: Node) => void;

/** Goes on with the product, or passes the download up. */
export const onceMade = <Product, Next>(
  made: Made<Product>,
  use: (product: Product) => Made<Next>,
): Made<Next> => (made instanceof Promise ? made : use(made));
