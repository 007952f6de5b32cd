import 'fake-indexeddb/auto';
import { secp256k1 as noble } from '@noble/curves/secp256k1.js';
import { createStore, get, set } from 'idb-keyval';
import { expect, test, vi } from 'vitest';

const store = createStore('hedgerow-tables', 'tables');
const secretKey = new Uint8Array(32).fill(9);

/** Loads the table in fresh modules, as a new Worker does, and says whether it had to be computed. */
async function session() {
  vi.resetModules();
  const curve = await import('../crypto-core/src/secp256k1.ts');
  const { loadTable } = await import('./tables.ts');
  const exportTable = vi.fn(curve.exportTable);
  await loadTable('secp256k1', { ...curve, exportTable });
  expect(curve.getPublicKey(secretKey)).toEqual(noble.getPublicKey(secretKey));
  await vi.waitFor(async () => expect(Buffer.compare(await get('secp256k1', store), curve.exportTable())).toBe(0));
  return exportTable.mock.calls.length;
}

test('the first session computes the table, the second loads it, and a damaged one is rebuilt and never used', async () => {
  expect(await session()).toBe(1);
  expect(await session()).toBe(0);
  const sound = await get('secp256k1', store);
  // With every entry wrong, any use of the first would give a wrong public key.
  for (const damaged of [sound.map((byte) => byte ^ 1), sound.with(1000, sound[1000] ^ 1), sound.slice(1), 'text']) {
    await set('secp256k1', damaged, store);
    expect(await session()).toBe(1);
  }
  expect(await session()).toBe(0);
});
