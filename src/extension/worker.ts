// Chrome stops an idle worker, and starts it again for any event that is listened for here.
import { Connection } from './connection.js';
import { watchSettings } from './settings.js';

const connection = new Connection();
const dialNow = (): void => connection.dial();

// Keeps the token out of the processes that run web pages.
void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });

watchSettings((settings) => {
  connection.configure(settings);
  void connection.tabs?.syncAll();
  if (settings.token) void chrome.alarms.create('dial', { periodInMinutes: 0.5 });
  else void chrome.alarms.clear('dial');
});

chrome.alarms.onAlarm.addListener(dialNow);
chrome.runtime.onStartup.addListener(dialNow);
chrome.runtime.onMessage.addListener(dialNow);
chrome.tabs.onUpdated.addListener((tabId) => void connection.tabs?.sync(tabId));
chrome.tabs.onReplaced.addListener((tabId) => void connection.tabs?.sync(tabId));
