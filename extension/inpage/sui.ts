/** Sui's features of the Wallet Standard. Transactions go to the host as the text that the dApp's SDK writes. */
import type { WalletAccount } from '@wallet-standard/base';
import { toBase64 } from '../../crypto-core/src/encoding.ts';
import { invalidParams } from '../errors.ts';
import type { Link } from './link.ts';
import { installStandardWallet } from './standard.ts';

interface Input {
  readonly account?: WalletAccount;
  readonly chain?: string;
  readonly transaction?: { toJSON?(): Promise<string> };
  readonly message?: unknown;
  readonly signal?: AbortSignal;
}

function featuresOn(link: Link): Record<`sui:${string}`, object> {
  const transacting =
    (method: string) =>
    async ({ account, chain, transaction, signal }: Input = {}): Promise<unknown> => {
      if (typeof transaction?.toJSON !== 'function')
        throw invalidParams('input.transaction', 'it has no toJSON method');
      const text = await transaction.toJSON();
      signal?.throwIfAborted();
      return link.request(method, { account: account?.address, chain, transaction: text });
    };

  async function signPersonalMessage({ account, chain, message }: Input = {}): Promise<unknown> {
    if (!ArrayBuffer.isView(message)) throw invalidParams('input.message', 'expected a Uint8Array');
    const bytes = new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
    return link.request('sui:signPersonalMessage', { account: account?.address, chain, message: toBase64(bytes) });
  }

  return {
    'sui:signTransaction': { version: '2.0.0', signTransaction: transacting('sui:signTransaction') },
    'sui:signAndExecuteTransaction': {
      version: '2.0.0',
      signAndExecuteTransaction: transacting('sui:signAndExecuteTransaction'),
    },
    'sui:signPersonalMessage': { version: '1.1.0', signPersonalMessage },
  };
}

export function installSui(): void {
  installStandardWallet('sui', ['sui:mainnet', 'sui:testnet', 'sui:localnet'], featuresOn);
}
