/**
 * The Wallet Standard. Each family registers a wallet of its own under the same name: `standard:connect` names no
 * chain, and one wallet for all could not tell which family a site is asking for.
 */
import type { IdentifierString, Wallet, WalletAccount } from '@wallet-standard/base';
import { registerWallet } from '@wallet-standard/wallet';
import { fromHex } from '../../crypto-core/src/encoding.ts';
import type { Family } from '../../worker/payloads.ts';
import { createEmitter, type Listener } from './emitter.ts';
import { ICON, NAME } from './identity.ts';
import { openLink, type Link } from './link.ts';

export function installStandardWallet(
  family: Family,
  chains: readonly IdentifierString[],
  featuresOn: (link: Link, accounts: () => readonly WalletAccount[]) => Record<IdentifierString, object>,
): void {
  const events = createEmitter();
  let accounts: readonly WalletAccount[] = [];

  const link = openLink(family, {
    onState(state) {
      // dApps compare accounts by identity, so one that stays keeps its object.
      const next = state.accounts.map(
        ({ address, publicKey }) =>
          accounts.find((account) => account.address === address) ??
          Object.freeze({ address, publicKey: fromHex(publicKey.slice(2)), chains, features: featureNames }),
      );
      if (next.length === accounts.length && next.every((account, index) => account === accounts[index])) return;
      accounts = Object.freeze(next);
      events.emit('change', { accounts });
    },
  });
  const features = featuresOn(link, () => accounts);
  const featureNames = Object.keys(features) as IdentifierString[];

  const wallet: Wallet = {
    version: '1.0.0',
    name: NAME,
    icon: ICON,
    chains,
    get accounts() {
      return accounts;
    },
    features: {
      ...features,
      'standard:connect': {
        version: '1.0.0',
        async connect(input?: { silent?: boolean }) {
          await link.request('standard:connect', { silent: Boolean(input?.silent) });
          return { accounts };
        },
      },
      'standard:disconnect': {
        version: '1.0.0',
        disconnect: async () => void (await link.request('standard:disconnect')),
      },
      'standard:events': {
        version: '1.0.0',
        on(event: string, listener: Listener) {
          events.add(event, listener);
          return () => events.remove(event, listener);
        },
      },
    },
  };
  registerWallet(wallet);
}
