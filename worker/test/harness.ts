import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, vi } from 'vitest';
import { createWallet } from '../wallet.ts';

// A record names its own cost, so a cheap one runs the same code. The stored fixture has the real cost.
vi.mock('../stretching.ts', async (original) => ({ ...(await original()), SCRYPT_COST: { N: 16, r: 8, p: 1 } }));

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
});

export const PHRASE = 'test test test test test test test test test test test junk';
export const PASSWORD = 'correct horse';

/** A new Worker on the same storage. */
export async function restart(mirror?, onProgress = () => undefined) {
  const wallet = createWallet();
  return { wallet, status: await wallet.start(onProgress, mirror) };
}

export async function restored(phrase = PHRASE, passphrase = '', mirror?) {
  const { wallet } = await restart(mirror);
  return { wallet, ...(await wallet.create({ phrase, passphrase }, PASSWORD, { replace: false })) };
}
