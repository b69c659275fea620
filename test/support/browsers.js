import { chromeLauncher } from '@web/test-runner-chrome';
import { chromiumArgs, findChromium, findOnPath } from '../../scripts/chromium.js';
import { webkitLauncher } from './webkit.js';

function puppeteerBrowser(name, launchOptions) {
  const launcher = chromeLauncher({ launchOptions });
  return Object.assign(launcher, {
    name,
    async input(sessionId, { click, type, press }) {
      const { mouse, keyboard } = launcher.getPage(sessionId);
      if (click) await mouse.click(...click);
      if (type) await keyboard.type(type);
      if (press) await keyboard.press(press);
    },
  });
}

/** Each launcher has an `input` method, behind the real clicks and keys of `openSite`. */
export const browsers = {
  chromium: () => puppeteerBrowser('Chromium', { executablePath: findChromium(), args: chromiumArgs }),
  native: () =>
    puppeteerBrowser('Chromium with native WebMCP', {
      executablePath: findChromium(),
      args: [...chromiumArgs, '--enable-features=WebMCP'],
    }),
  firefox: () =>
    puppeteerBrowser('Firefox', { browser: 'firefox', executablePath: findOnPath('firefox-esr', 'firefox') }),
  webkit: webkitLauncher,
};
