import { installEthereum } from './ethereum.ts';
import { installSolana } from './solana.ts';
import { installSui } from './sui.ts';

// Firefox runs this again in open pages when the extension is reloaded; the first providers then use the new relay.
const installed = Symbol.for('hedgerow');
if (!(installed in window)) {
  Reflect.defineProperty(window, installed, { value: true });
  installEthereum();
  installSolana();
  installSui();
}
