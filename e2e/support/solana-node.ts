/**
 * litesvm behind as much of Solana's JSON-RPC as the wallet and the playground use. litesvm runs the programs and
 * checks signatures, fees and nonces. The shape of each answer, and the list of recent blockhashes, are ours.
 */
import { text } from 'node:stream/consumers';
import * as kit from '@solana/kit';
import { stringifyJsonWithBigInts } from '@solana/rpc-spec-types';
import { FailedTransactionMetadata, LiteSVM } from 'litesvm';
import { serveSite } from './sites.ts';

export interface SolanaNode {
  readonly url: string;
  readonly svm: LiteSVM;
  airdrop(address: string, lamports: bigint | number): void;
  /** Ends the life of every blockhash given out so far. */
  expireBlockhashes(): void;
  close(): void;
}

interface Config {
  readonly dataSlice?: { readonly offset: number; readonly length: number };
  readonly accounts?: { readonly addresses: readonly kit.Address[] };
  readonly skipPreflight?: boolean;
}

const GENESIS_HASH = 'HedgerowLoca1Genesis111111111111111111111111';
const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

const rpcError = (code: number, message: string): Error => Object.assign(new Error(message), { code });

const decode = (wire: string): kit.Transaction => kit.getTransactionDecoder().decode(Buffer.from(wire, 'base64'));

function accountJson(account: kit.EncodedAccount | kit.MaybeEncodedAccount, { dataSlice }: Config = {}): object | null {
  if (!('data' in account) || account.lamports === 0n) return null;
  const { lamports, programAddress: owner, executable, space } = account;
  const data = Buffer.from(account.data).subarray(dataSlice?.offset, dataSlice && dataSlice.offset + dataSlice.length);
  return { lamports, owner, executable, space, rentEpoch: 2n ** 64n - 1n, data: [data.toString('base64'), 'base64'] };
}

/** litesvm tells an error's name only in its debug text. */
function errorJson(failure: FailedTransactionMetadata): unknown {
  const [, name, index, cause] = /err: (\w+)(?:\((\d+), (\w+(?:\(\d+\))?))?/.exec(failure.toString()) ?? [];
  return name === 'InstructionError' ? { InstructionError: [Number(index), cause] } : name;
}

function rpcMethods(svm: LiteSVM, recent: Set<string>): Record<string, (...params: never[]) => unknown> {
  const outcomes = new Map<string, unknown>();
  const inContext = (value: unknown): object => ({ context: { slot: svm.getClock().slot }, value });

  function send(wire: string, { skipPreflight }: Config = {}): string {
    const transaction = decode(wire);
    const id = kit.getSignatureFromTransaction(transaction);
    const { lifetimeToken } = kit.getCompiledTransactionMessageDecoder().decode(transaction.messageBytes);
    if (outcomes.has(id)) {
      if (skipPreflight) return id;
      throw rpcError(-32002, 'Transaction simulation failed: This transaction has already been processed');
    }
    // litesvm knows only its latest blockhash. Its own check is left for nonces, and for what must fail.
    svm.withSigverify(true).withBlockhashCheck(!recent.has(lifetimeToken));
    const trial = svm.simulateTransaction(transaction);
    if (trial instanceof FailedTransactionMetadata && !skipPreflight) {
      throw rpcError(-32002, `Transaction simulation failed: ${JSON.stringify(errorJson(trial))}`);
    }
    const result = svm.sendTransaction(transaction);
    const error = result instanceof FailedTransactionMetadata ? errorJson(result) : null;
    // Only a transaction that reached its instructions enters a block.
    if (typeof error !== 'string') outcomes.set(id, error);
    svm.expireBlockhash();
    return id;
  }

  function simulate(wire: string, { accounts }: Config = {}): object {
    const result = svm.withSigverify(false).withBlockhashCheck(false).simulateTransaction(decode(wire));
    const logs = result.meta().logs();
    if (result instanceof FailedTransactionMetadata) return inContext({ err: errorJson(result), logs, accounts: null });
    const changed = new Map(result.postAccounts().map((account) => [account.address, account]));
    const after = accounts?.addresses.map((address) => accountJson(changed.get(address) ?? svm.getAccount(address)));
    return inContext({ err: null, logs, accounts: after ?? null });
  }

  const statusOf = (id: string): object | null =>
    outcomes.has(id) ? { slot: 1, confirmations: null, confirmationStatus: 'finalized', err: outcomes.get(id) } : null;

  return {
    getGenesisHash: () => GENESIS_HASH,
    getBalance: (address: kit.Address) => inContext(svm.getBalance(address) ?? 0),
    getMultipleAccounts: (addresses: kit.Address[], config?: Config) =>
      inContext(addresses.map((address) => accountJson(svm.getAccount(address), config))),
    getMinimumBalanceForRentExemption: (size: number) => svm.minimumBalanceForRentExemption(BigInt(size)),
    getLatestBlockhash() {
      recent.add(svm.latestBlockhash());
      return inContext({ blockhash: svm.latestBlockhash(), lastValidBlockHeight: 150 });
    },
    isBlockhashValid: (blockhash: string) => inContext(recent.has(blockhash) || blockhash === svm.latestBlockhash()),
    getSignatureStatuses: (ids: string[]) => inContext(ids.map(statusOf)),
    simulateTransaction: simulate,
    sendTransaction: send,
  };
}

/** Starts a fresh chain on a loopback port; by default, a free one. */
export async function startSolanaNode(port = 0): Promise<SolanaNode> {
  const svm = new LiteSVM();
  const recent = new Set<string>();
  const methods = rpcMethods(svm, recent);

  function answer(body: string): object {
    let id = null;
    try {
      const call = JSON.parse(body);
      id = call.id;
      if (!Object.hasOwn(methods, call.method)) throw rpcError(-32601, 'Method not found');
      return { id, result: methods[call.method](...((call.params ?? []) as never[])) };
    } catch (error) {
      const { code, message } = error as Error & { code?: unknown };
      return { id, error: { code: typeof code === 'number' ? code : -32602, message } };
    }
  }

  const { origin, close } = await serveSite(
    {
      async listener(request, response) {
        if (request.method !== 'POST') return void response.writeHead(204, CORS).end();
        const reply = answer(await text(request).catch(() => ''));
        response.writeHead(200, CORS).end(stringifyJsonWithBigInts({ jsonrpc: '2.0', ...reply }));
      },
    },
    port,
  );

  return {
    url: origin,
    svm,
    airdrop(address, lamports) {
      const result = svm.airdrop(kit.address(address), kit.lamports(BigInt(lamports)));
      if (result instanceof FailedTransactionMetadata) throw new Error(`The airdrop failed: ${result}`);
      recent.add(svm.latestBlockhash());
      svm.expireBlockhash();
    },
    expireBlockhashes() {
      recent.clear();
      svm.expireBlockhash();
    },
    close,
  };
}
