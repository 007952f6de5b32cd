import { chromium, firefox, type BrowserContext } from '@playwright/test';
import type { BrowserName } from '../../extension/build/manifest.ts';
import { findBrowser } from './executables.ts';

export type { BrowserName };
export type FirefoxPrefs = Record<string, string | number | boolean>;

export interface BrowserOptions {
  /** Default: Chromium. */
  browser?: BrowserName;
  /** Default: true. */
  headless?: boolean;
  /** The browser resolves no name but loopback's. Default: false. */
  offline?: boolean;
  /** Default: a temporary folder, removed on close. */
  profileDir?: string;
  /** More command-line arguments for Chromium. */
  chromiumArgs?: string[];
  /** More about:config preferences for Firefox. */
  firefoxPrefs?: FirefoxPrefs;
}

const CHROMIUM_OFFLINE = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
  '--no-proxy-server',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const FIREFOX_OFFLINE: FirefoxPrefs = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.server': '',
  'extensions.systemAddon.update.enabled': false,
  'extensions.blocklist.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
};

/** Starts a stock browser. Its windows keep their real size, so that the wallet's look as they do for a person. */
export async function launchBrowser(options: BrowserOptions = {}): Promise<BrowserContext> {
  const { browser = 'chromium', headless = true, offline = false, profileDir = '' } = options;
  const common = { executablePath: findBrowser(browser), headless, viewport: null };
  if (browser === 'chromium') {
    return chromium.launchPersistentContext(profileDir, {
      ...common,
      args: [...(offline ? CHROMIUM_OFFLINE : []), ...(options.chromiumArgs ?? [])],
    });
  }
  return firefox.launchPersistentContext(profileDir, {
    ...common,
    channel: 'moz-firefox',
    args: ['--remote-allow-system-access'],
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    firefoxUserPrefs: { ...(offline && FIREFOX_OFFLINE), ...options.firefoxPrefs },
  });
}
