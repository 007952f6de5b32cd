import { defineConfig } from '@playwright/test';

const RELEASE = 'release.spec.ts';
/** These check code that both browsers share, and take twice the time in Firefox. */
const SAME_IN_BOTH = /(ens|filters|messages|node-faults|screens|test-dapp|transactions|wagmi)\.spec\.ts$/;
/** Without it, the run leaves out tests tagged @long and Firefox's turn at the specs above, to fit CI's 20 minutes. */
const all = Boolean(process.env.ALL_TESTS);

export default defineConfig({
  testDir: 'e2e/specs',
  globalSetup: './e2e/support/install-browsers.ts',
  // The longest tests start first, so that the workers end together.
  projects: [
    { name: 'release', testMatch: RELEASE },
    { name: 'firefox', testIgnore: all ? RELEASE : [RELEASE, SAME_IN_BOTH] },
    { name: 'chromium', testIgnore: RELEASE },
  ],
  grepInvert: all ? undefined : /@long/,
  workers: 3,
  forbidOnly: true,
  reporter: 'list',
  timeout: 360_000,
  expect: { timeout: 30_000 },
});
