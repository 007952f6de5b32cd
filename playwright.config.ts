import { defineConfig } from '@playwright/test';
import { BROWSERS } from './extension/build/manifest.ts';

const RELEASE = 'release.spec.ts';

export default defineConfig({
  testDir: 'e2e/specs',
  globalSetup: './e2e/support/install-browsers.ts',
  projects: [...BROWSERS.map((name) => ({ name, testIgnore: RELEASE })), { name: 'release', testMatch: RELEASE }],
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
