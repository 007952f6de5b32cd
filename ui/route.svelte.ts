/** Which screen is up. Only a screen's name and a chain family ever go into the URL, to open it in a tab. */
import browser from 'webextension-polyfill';
import type { Family } from '../worker/payloads.ts';

export interface Route {
  readonly name: string;
  /** What the screen is about: an account, a site, a network or a family. */
  readonly key: string;
}

const HOME: Route = { name: 'home', key: '' };

const [, firstName, firstKey = ''] = location.hash.split('/');
let trail = $state.raw<Route[]>(firstName ? [{ name: firstName, key: firstKey }] : []);

export function currentRoute(): Route {
  return trail.at(-1) ?? HOME;
}

export function go(name: string, key = ''): void {
  trail = [...trail, { name, key }];
}

export function goBack(): void {
  trail = trail.slice(0, -1);
}

export function goHome(key = HOME.key): void {
  trail = [{ ...HOME, key }];
}

/** For screens that must outlive a click elsewhere or a file dialog, either of which closes the toolbar's popup. */
export async function goInTab(name: string, family: Family | '' = ''): Promise<void> {
  if (await browser.tabs.getCurrent()) return go(name, family);
  await browser.tabs.create({ url: `${location.pathname}#/${name}/${family}` });
  window.close();
}
