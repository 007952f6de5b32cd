import { createStore, get, set } from 'idb-keyval';
import type { Curve } from './api.ts';

export interface TableOwner {
  /** Computes the table if it is not yet in place. */
  exportTable(): Uint8Array;
  /** Throws unless the bytes have the digest that is pinned in crypto-core. */
  importTable(bytes: Uint8Array): Promise<void>;
}

const store = createStore('hedgerow-tables', 'tables');

/** Puts a curve's base-point table in place: the stored one if it is sound, else a new one, which is then stored. */
export async function loadTable(curve: Curve, owner: TableOwner): Promise<void> {
  try {
    const stored = await get<Uint8Array>(curve, store);
    if (stored) return await owner.importTable(stored);
  } catch {
    // Unreadable, damaged or from another build: all are mended by computing it.
  }
  // Storing only saves the next session some time, so nothing waits for it or fails with it.
  void Promise.allSettled([set(curve, owner.exportTable(), store)]);
}
