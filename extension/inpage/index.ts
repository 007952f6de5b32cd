import { installEthereum } from './ethereum.ts';

// Firefox runs this again in open pages when the extension is reloaded; the first providers then use the new relay.
const installed = Symbol.for('hedgerow');
if (!(installed in window)) {
  Reflect.defineProperty(window, installed, { value: true });
  installEthereum();
}
