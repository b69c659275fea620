import { installAndBuild, provideChromium } from './setup.js';
import { runSideBySide } from './side-by-side.js';

installAndBuild();
await provideChromium();
process.env.BROWSERS = 'chromium';
await runSideBySide([
  ...['1/4', '2/4', '3/4', '4/4'].map((share) => `SHARE=${share} npm run test:browser`),
  'npm run test:node',
]);
