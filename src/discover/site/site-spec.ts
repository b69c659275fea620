/** What `<webmcp-site>` says. */
export interface SiteSpec {
  /** The markup. Its `text-*` attributes replace the words shown to the person. */
  element: Element;
  /** Which of `read_page`, `open_page`, `press_button` and `forms` are offered. */
  parts: string[];

  /** Whether the element is, or is inside, a match of `exclude`. */
  isExcluded(element: Element): boolean;
  /** Whether the author lets this form, button or link run without the person. */
  runsUnasked(element: Element): boolean;
  /** Each form and button that the author has made a tool of, as the page is now, with that tool's name. */
  authored(): Map<Element, string>;
  maxLength?: number;
}
