/** Sui through the Wallet Standard. The SDK builds what is asked for, and checks what the wallet gave. */
import { bcs } from '@mysten/sui/bcs';
import { Transaction } from '@mysten/sui/transactions';
import { fromBase64, MIST_PER_SUI } from '@mysten/sui/utils';
import { publicKeyFromSuiBytes, verifyPersonalMessageSignature, verifyTransactionSignature } from '@mysten/sui/verify';
import { getWallets } from '@wallet-standard/app';
import type { WalletAccount } from '@wallet-standard/base';
import { section } from './section.ts';

const FRIEND = `0x${'a1'.repeat(32)}`;
const MESSAGE = new TextEncoder().encode('Hello from the Hedgerow playground');

type Signed = Record<'bytes' | 'signature', string>;

/** Calls a feature's method, which has the feature's name. */
function call<Output>(feature: `${string}:${string}`, input?: object): Promise<Output> {
  const wallet = getWallets()
    .get()
    .find(({ name, chains }) => name === 'Hedgerow' && chains.includes('sui:localnet'));
  if (!wallet) throw new Error('Hedgerow is not installed in this browser.');
  const methods = wallet.features[feature] as Record<string, (input?: object) => Promise<Output>>;
  return methods[feature.split(':')[1]](input);
}

async function connect(): Promise<{ account: WalletAccount; chain: string }> {
  const { accounts } = await call<{ accounts: WalletAccount[] }>('standard:connect');
  return { account: accounts[0], chain: 'sui:localnet' };
}

/** The wallet fills in the sender and the gas. */
function payment(): Transaction {
  const transaction = new Transaction();
  transaction.transferObjects([transaction.splitCoins(transaction.gas, [(3n * MIST_PER_SUI) / 2n])], FRIEND);
  return transaction;
}

export function suiSection(): void {
  section('Sui', {
    Connect: async () =>
      `Connected ${publicKeyFromSuiBytes(Uint8Array.from((await connect()).account.publicKey)).toSuiAddress()}`,
    async 'Sign a message'() {
      const input = { ...(await connect()), message: MESSAGE };
      const { signature } = await call<Signed>('sui:signPersonalMessage', input);
      await verifyPersonalMessageSignature(MESSAGE, signature, { address: input.account.address });
      return `Verified ${signature}`;
    },
    async 'Sign a transaction'() {
      const input = { ...(await connect()), transaction: payment() };
      const { bytes, signature } = await call<Signed>('sui:signTransaction', input);
      await verifyTransactionSignature(fromBase64(bytes), signature, { address: input.account.address });
      return `Verified ${signature}`;
    },
    async 'Send 1.5 SUI'() {
      const input = { ...(await connect()), transaction: payment() };
      const { digest, effects } = await call<Record<string, string>>('sui:signAndExecuteTransaction', input);
      if (!bcs.TransactionEffects.fromBase64(effects).V2?.status.Success) throw new Error(`It failed: ${digest}`);
      return `Executed ${digest}`;
    },
  });
}
