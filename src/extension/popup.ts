import { isAllowed, setSiteAllowed, siteOf, watchSettings, type Settings } from './settings.js';
import { askToConnect, showStatus } from './status.js';

const [status, heading, access, toggle] = ['status', 'site', 'access', 'toggle'].map((id) =>
  document.getElementById(id)!,
);

function explain(settings: Settings, site: string | undefined): string {
  if (!site) return 'Agents can reach only http and https pages.';
  if (settings.allowAllSites) {
    return 'All sites are allowed. To choose site by site, switch that off in the options.';
  }
  if (isAllowed(settings, site)) return 'Agents can read this site, run scripts on it and use its tools.';
  return 'The extension keeps agents out of this site.';
}

function show(settings: Settings, site: string | undefined): void {
  access!.textContent = explain(settings, site);
  toggle!.hidden = !site || settings.allowAllSites;
  if (!site) return;
  const allowed = isAllowed(settings, site);
  heading!.textContent = site;
  toggle!.textContent = allowed ? 'Revoke this site' : 'Allow this site';
  toggle!.classList.toggle('primary', !allowed);
  toggle!.onclick = () => void setSiteAllowed(site, !allowed);
}

void chrome.tabs
  .query({ active: true, currentWindow: true })
  .then(([tab]) => watchSettings((settings) => show(settings, siteOf(tab?.url))));
showStatus(status!);
void askToConnect();
