/** Which screen is up. Only a screen's name ever goes into the URL, to open it in a tab. */
import browser from 'webextension-polyfill';

export interface Route {
  readonly name: string;
  /** What the screen is about: an account, a site or a network. */
  readonly key: string;
}

const HOME: Route = { name: 'home', key: '' };

let trail = $state.raw<Route[]>(location.hash.length > 2 ? [{ name: location.hash.slice(2), key: '' }] : []);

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
export async function goInTab(name: string): Promise<void> {
  if (await browser.tabs.getCurrent()) return go(name);
  await browser.tabs.create({ url: `${location.pathname}#/${name}` });
  window.close();
}
