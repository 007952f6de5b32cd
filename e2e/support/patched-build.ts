/** Copies of the built extension with code added, for the faults and measurements that nothing outside can cause. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserName } from '../driver/browsers.ts';

export type Patch = (code: string) => string;

export const HOST_SCRIPT: Readonly<Record<BrowserName, string>> = { chromium: 'host.js', firefox: 'event-page.js' };

/** Gives `folder`, for the driver's `extensionDir`. */
export function patchedBuild(browser: BrowserName, folder: string, patches: Record<string, Patch[]>): string {
  cpSync(join('dist', browser), folder, { recursive: true });
  for (const [name, list] of Object.entries(patches)) {
    const path = join(folder, name);
    writeFileSync(
      path,
      list.reduce((code, patch) => patch(code), readFileSync(path, 'utf8')),
    );
  }
  return folder;
}

/** Runs a script before the file's own code. */
export function prepend(script: URL): Patch {
  return (code) => `{\n${readFileSync(script, 'utf8')}\n}\n${code}`;
}

export function replaceOnce(from: string, to: string): Patch {
  return (code) => {
    const parts = code.split(from);
    if (parts.length !== 2) throw new Error(`The build holds "${from}" ${parts.length - 1} times, not once.`);
    return parts.join(to);
  };
}
