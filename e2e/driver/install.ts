import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFolder, zip } from '../../extension/build/zip.ts';
import type { BrowserName, BrowserOptions } from './browsers.ts';

/** Firefox would otherwise give the extension a random origin in each profile. */
const FIREFOX_UUID = '6865d6e0-7277-4a11-8e70-77616c6c6574';

interface Installation extends Pick<BrowserOptions, 'chromiumArgs' | 'firefoxPrefs'> {
  /** The origin of the extension's pages. */
  origin: string;
}

/** Prepares a profile, and gives the launch options, so that the browser starts with the extension in `folder`. */
export function installExtension(browser: BrowserName, folder: string, profileDir: string): Installation {
  const manifestPath = join(folder, 'manifest.json');
  if (!existsSync(manifestPath)) throw new Error(`No extension is built in ${folder}. Run \`npm run build\` first.`);
  const manifest = JSON.parse(readFileSync(manifestPath, 'utf8'));

  if (browser === 'chromium') {
    return {
      origin: `chrome-extension://${chromiumId(manifest.key)}`,
      chromiumArgs: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`],
    };
  }
  const { id } = manifest.browser_specific_settings.gecko;
  writeIfChanged(join(profileDir, 'extensions', `${id}.xpi`), zip(readFolder(folder)));
  return {
    origin: `moz-extension://${FIREFOX_UUID}`,
    firefoxPrefs: {
      'xpinstall.signatures.required': false,
      'extensions.autoDisableScopes': 0,
      'extensions.startupScanScopes': 1,
      'extensions.webextensions.uuids': JSON.stringify({ [id]: FIREFOX_UUID }),
    },
  };
}

/** The first 16 bytes of the key's SHA-256, in hex with the digits a to p. */
function chromiumId(key: string): string {
  const hex = createHash('sha256').update(key, 'base64').digest('hex').slice(0, 32);
  return hex.replace(/./g, (digit) => 'abcdefghijklmnop'[parseInt(digit, 16)]);
}

/** Firefox takes a rewritten file for an update, which a plain restart should not be. */
function writeIfChanged(path: string, bytes: Uint8Array): void {
  if (existsSync(path) && readFileSync(path).equals(bytes)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}
