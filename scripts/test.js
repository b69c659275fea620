import { installAndBuild, provideChromium } from './setup.js';
import { runSideBySide } from './side-by-side.js';

installAndBuild();
await provideChromium();
process.env.BROWSERS = 'chromium';
await runSideBySide([
  ...['1/3', '2/3', '3/3'].map((share) => `SHARE=${share} npm run test:browser`),
  'npm run test:node',
]);
