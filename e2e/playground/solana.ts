/** Solana through the Wallet Standard. @solana/kit builds each request and checks what the wallet gave it. */
import * as kit from '@solana/kit';
import type {
  SolanaSignAndSendTransactionFeature,
  SolanaSignInFeature,
  SolanaSignMessageFeature,
  SolanaSignTransactionFeature,
} from '@solana/wallet-standard-features';
import { getWallets } from '@wallet-standard/app';
import type { WalletAccount } from '@wallet-standard/base';
import type { StandardConnectFeature } from '@wallet-standard/features';
import { nodes, section } from './section.ts';

type Features = StandardConnectFeature &
  SolanaSignAndSendTransactionFeature &
  SolanaSignInFeature &
  SolanaSignMessageFeature &
  SolanaSignTransactionFeature;

const CHAIN = 'solana:localnet';
const FRIEND = kit.address('AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD');
const SYSTEM = kit.address('11111111111111111111111111111111');
const MESSAGE = 'Hello from the Hedgerow playground';

function discover(): Features {
  const wallets = getWallets().get();
  const wallet = wallets.find(({ name, chains }) => name === 'Hedgerow' && chains.includes(CHAIN));
  if (!wallet) throw new Error('Hedgerow is not installed in this browser.');
  return wallet.features as unknown as Features;
}

async function connect(): Promise<WalletAccount> {
  return (await discover()['standard:connect'].connect()).accounts[0];
}

async function verified({ address }: WalletAccount, signature: unknown, data: kit.ReadonlyUint8Array): Promise<string> {
  const bytes = signature as kit.SignatureBytes;
  const text = kit.getBase58Decoder().decode(bytes);
  const key = await kit.getPublicKeyFromAddress(kit.address(address));
  if (!(await kit.verifySignature(key, bytes, data))) throw new Error(`The signature does not verify: ${text}`);
  return `Verified ${text}`;
}

async function payment(account: WalletAccount) {
  const from = kit.address(account.address);
  const { value: lifetime } = await kit.createSolanaRpc(nodes.solana).getLatestBlockhash().send();
  const transfer = {
    programAddress: SYSTEM,
    accounts: [
      { address: from, role: kit.AccountRole.WRITABLE_SIGNER },
      { address: FRIEND, role: kit.AccountRole.WRITABLE },
    ],
    data: kit.getTupleEncoder([kit.getU32Encoder(), kit.getU64Encoder()]).encode([2, 1_500_000_000n]),
  };
  const transaction = kit.pipe(
    kit.createTransactionMessage({ version: 0 }),
    (message) => kit.setTransactionMessageFeePayer(from, message),
    (message) => kit.setTransactionMessageLifetimeUsingBlockhash(lifetime, message),
    (message) => kit.appendTransactionMessageInstruction(transfer, message),
    (message) => kit.getTransactionEncoder().encode(kit.compileTransaction(message)),
  );
  return { account, chain: CHAIN, transaction: Uint8Array.from(transaction) } as const;
}

export function solanaSection(): void {
  section('Solana', {
    Connect: async () => `Connected ${(await connect()).address}`,
    async 'Sign a message'() {
      const account = await connect();
      const message = new TextEncoder().encode(MESSAGE);
      const [{ signature }] = await discover()['solana:signMessage'].signMessage({ account, message });
      return verified(account, signature, message);
    },
    async 'Sign in'() {
      const input = { statement: MESSAGE, nonce: crypto.randomUUID().slice(0, 8), issuedAt: new Date().toISOString() };
      const [{ account, signature, signedMessage }] = await discover()['solana:signIn'].signIn(input);
      return verified(account, signature, signedMessage);
    },
    async 'Sign a transaction'() {
      const account = await connect();
      const [{ signedTransaction }] = await discover()['solana:signTransaction'].signTransaction(
        await payment(account),
      );
      const { messageBytes, signatures } = kit.getTransactionDecoder().decode(signedTransaction);
      return verified(account, signatures[kit.address(account.address)], messageBytes);
    },
    async 'Send 1.5 SOL'() {
      const input = { ...(await payment(await connect())), options: { commitment: 'confirmed' } } as const;
      const [{ signature }] = await discover()['solana:signAndSendTransaction'].signAndSendTransaction(input);
      const id = kit.signature(kit.getBase58Decoder().decode(signature));
      const { value: statuses } = await kit.createSolanaRpc(nodes.solana).getSignatureStatuses([id]).send();
      if (statuses[0]?.err !== null) throw new Error(`The transaction failed: ${id}`);
      return `Confirmed ${id}`;
    },
  });
}
