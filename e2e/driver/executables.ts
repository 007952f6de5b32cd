import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import type { BrowserName } from '../../extension/build/manifest.ts';

/** Branded Chrome and release Firefox are left out: neither loads an unsigned extension from a script. */
const SOURCES = {
  chromium: {
    setting: 'HEDGEROW_CHROMIUM',
    commands: ['chromium', 'chromium-browser'],
    debianPackage: 'chromium',
    otherwise: 'run `npx playwright install chromium`',
  },
  firefox: {
    setting: 'HEDGEROW_FIREFOX',
    commands: ['firefox-esr', 'firefox-developer-edition'],
    debianPackage: 'firefox-esr',
    otherwise: 'install Firefox ESR from https://www.mozilla.org/firefox/enterprise/',
  },
};

/** The path of a browser: from its setting, else from PATH, else Playwright's own Chromium. */
export function findBrowser(browser: BrowserName): string {
  const path = locate(browser);
  if (path) return path;
  const { setting, commands, debianPackage, otherwise } = SOURCES[browser];
  throw new Error(
    `Found no ${commands.join(' or ')} on PATH. On Debian, run \`sudo apt-get install ${debianPackage}\`; ` +
      `elsewhere, ${otherwise}. Set ${setting} to the browser's executable if it is not on PATH.`,
  );
}

/** Installs a browser if it is missing: Debian's where apt works without a prompt, else Playwright's Chromium. */
export function ensureBrowser(browser: BrowserName): void {
  if (!locate(browser)) installWithApt(SOURCES[browser].debianPackage);
  if (!locate(browser) && browser === 'chromium') {
    const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
    run(process.execPath, cli, 'install', '--no-shell', 'chromium');
  }
  findBrowser(browser);
}

function locate(browser: BrowserName): string | undefined {
  const { setting, commands } = SOURCES[browser];
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} is set to ${chosen}, which does not exist.`);
  const fallback = browser === 'chromium' ? [chromium.executablePath()] : [];
  return chosen || [...commands.flatMap(onPath), ...fallback].find((path) => existsSync(path));
}

function onPath(command: string): string[] {
  const file = process.platform === 'win32' ? `${command}.exe` : command;
  return (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, file));
}

function installWithApt(name: string): void {
  if (!onPath('apt-get').some((path) => existsSync(path))) return;
  const sudo = process.getuid?.() === 0 ? [] : ['sudo', '--non-interactive'];
  const apt = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(...apt, 'update');
  run(...apt, 'install', '--yes', '--no-install-recommends', name, 'fonts-liberation');
}

function run(...words: string[]): void {
  console.error(`Installing a browser: ${words.join(' ')}`);
  spawnSync(words[0], words.slice(1), { stdio: ['ignore', 'ignore', 'inherit'] });
}
