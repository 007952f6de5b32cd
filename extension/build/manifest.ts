import manifest from '../../manifest.json' with { type: 'json' };

export const BROWSERS = ['chromium', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

const CHROMIUM_PERMISSIONS = ['offscreen', 'storage'];

/** The manifest without what only the other browser uses. */
export function manifestFor(browser: BrowserName): object {
  const { key, minimum_chrome_version, browser_specific_settings, ...common } = manifest;
  const { service_worker, scripts, type } = manifest.background;
  if (browser === 'chromium') return { ...common, key, minimum_chrome_version, background: { service_worker, type } };
  return {
    ...common,
    browser_specific_settings,
    background: { scripts, type },
    permissions: manifest.permissions.filter((name) => !CHROMIUM_PERMISSIONS.includes(name)),
  };
}
