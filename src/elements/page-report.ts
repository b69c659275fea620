import { reportOn, type Report } from '../audit/report.js';
import { auditedPage } from './audited-page.js';
import { onPageChange, pageRoots } from '../dom/page-watcher.js';

/** The inspector's findings for this page. It stands alone, so that the command can run it in any page. */
export function reportOnPage(): Promise<Report> {
  // The watcher finds shadow roots only once it has a listener.
  onPageChange(() => {});
  return reportOn(auditedPage(pageRoots));
}
