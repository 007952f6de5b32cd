/** Reads and writes what the extension has stored, from one of its own pages. */
import type { Page } from '@playwright/test';
import type { BrowserName } from '../driver/browsers.ts';

export interface Slot {
  read(): Promise<unknown>;
  /** Undefined deletes. */
  write(value: unknown): Promise<unknown>;
}

export function databaseSlot(page: Page, database: string, key: string, store = 'records'): Slot {
  const run = (method: 'get' | 'put' | 'delete', ...args: unknown[]): Promise<unknown> =>
    page.evaluate(
      ({ database, store, method, args }) =>
        new Promise((resolve) => {
          const opening = indexedDB.open(database);
          opening.onupgradeneeded = () => opening.result.createObjectStore(store);
          opening.onsuccess = () => {
            const transaction = opening.result.transaction(store, 'readwrite');
            const records = transaction.objectStore(store);
            const request = Reflect.apply(records[method], records, args);
            transaction.oncomplete = () => resolve(request.result);
            opening.result.close();
          };
        }),
      { database, store, method, args },
    );
  return {
    read: () => run('get', key),
    write: (value) => (value === undefined ? run('delete', key) : run('put', value, key)),
  };
}

export function vaultCopies(browser: BrowserName, page: Page): [Slot, Slot] {
  const mirror: Slot = {
    read: () => page.evaluate(`chrome.storage.local.get('vault').then(({ vault }) => vault)`),
    write: (vault) =>
      page.evaluate(
        `chrome.storage.local.${vault === undefined ? `remove('vault')` : `set(${JSON.stringify({ vault })})`}`,
      ),
  };
  return [
    databaseSlot(page, 'hedgerow-vault', 'vault'),
    browser === 'chromium' ? mirror : databaseSlot(page, 'hedgerow-vault-copy', 'vault'),
  ];
}
