import { saveSettings, setSiteAllowed, watchSettings } from './settings.js';
import { askToConnect, showStatus } from './status.js';

const element = (id: string): HTMLElement => document.getElementById(id)!;
const input = (id: string): HTMLInputElement => element(id) as HTMLInputElement;
const [port, token] = [input('port'), input('token')];
const [allowAll, siteTools] = [input('allow-all'), input('site-tools')];

function siteRow(site: string): HTMLElement {
  const row = document.createElement('li');
  const revoke = Object.assign(document.createElement('button'), {
    textContent: 'Revoke',
    ariaLabel: `Revoke ${site}`,
  });
  revoke.addEventListener('click', () => void setSiteAllowed(site, false));
  row.append(site, revoke);
  return row;
}

watchSettings((settings) => {
  // As defaults, these leave alone what the person is typing.
  port.defaultValue = String(settings.port);
  token.defaultValue = settings.token;
  allowAll.checked = settings.allowAllSites;
  siteTools.checked = settings.siteTools;
  element('forget').hidden = !settings.token;
  element('sites').replaceChildren(...settings.allowedSites.map(siteRow));
});

element('connection').addEventListener('submit', (event) => {
  event.preventDefault();
  void saveSettings({ port: port.valueAsNumber, token: token.value.trim() }).then(askToConnect);
});
element('forget').addEventListener('click', () => void saveSettings({ token: (token.value = '') }));
allowAll.addEventListener('change', () => void saveSettings({ allowAllSites: allowAll.checked }));
siteTools.addEventListener('change', () => void saveSettings({ siteTools: siteTools.checked }));

const showScriptsHint = (): void => void (element('scripts-off').hidden = Boolean(chrome.userScripts));
addEventListener('focus', showScriptsHint);
showScriptsHint();
element('details').addEventListener(
  'click',
  () => void chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` }),
);

showStatus(element('status'));
