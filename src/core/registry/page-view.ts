/** What `<webmcp-site>` adds to every reading of the page as a whole. */
export interface PageView {
  /** Whether the author has excluded the element. */
  skip(element: Element): boolean;
  /** Whether `press_button` would press it, though it is no `<button>`. */
  isButton(element: Element): boolean;
  /** Lines that follow the content. */
  notes(): string;
  /** What every closed menu holds, for `find`. */
  closedMenus(): string;
}
