import { expose } from 'comlink';
import { createWallet } from './wallet.ts';

// Held until this Worker ends, however it ends: that is how the host learns of it.
const alive = new Promise<void>((held) => void navigator.locks.request(self.name, () => new Promise(() => held())));
const wallet = createWallet();

expose({ ...wallet, start: (...args) => alive.then(() => wallet.start(...args)) } satisfies typeof wallet);
