/** Puts an order to the user, and signs and sends exactly what they approved. */
import { keccak256 } from 'viem';
import type { EthereumTransaction, Hex } from '../../../../worker/payloads.ts';
import { ProviderError } from '../../../errors.ts';
import type { Sent } from '../../activity.ts';
import type { Requester, Sheet } from '../../approvals.ts';
import type { Wallet } from '../../wallet.ts';
import { checkNode, explainError } from '../node.ts';
import { createChecks, type Adjustment, type Checks } from './checks.ts';
import { recipientsOf, summaryOf } from './describe.ts';
import { NO_FACTS } from './facts.ts';
import { sentBy, type Detail } from './history.ts';
import { inTurn, readNonces } from './nonces.ts';
import type { Order } from './order.ts';
import { nonceFor, obsoleteReplacement, type Plan } from './plan.ts';
import { reviewOf, type Draft, type TransactionContent } from './review.ts';

export type SignedTransaction = Sent<Detail>;

/** By this time a development chain has mined it, and the activity list can say so unasked. */
const FIRST_LOOK_MS = 250;

/** Nothing has been signed when this throws, and the user may try again: so it throws no ProviderError. */
async function confirmNonce(wallet: Wallet, order: Order, shown: number): Promise<void> {
  const { network, account } = order;
  const [nonces] = await Promise.all([readNonces(wallet, network, account.address), checkNode(network)]).catch(
    (error: Error) => Promise.reject(new Error(`${explainError(network, error)} Nothing was sent.`)),
  );
  if (nonceFor(order, nonces) !== shown || obsoleteReplacement(order, nonces)) {
    throw new Error('Another transaction from this account got in first, so nothing was sent. Check this one again.');
  }
}

async function signAll(
  { session }: Wallet,
  { origin }: Requester,
  { account, network, purpose, batch }: Order,
  { steps, plan }: TransactionContent,
  hedged: boolean,
): Promise<SignedTransaction[]> {
  const signOne = async (transaction: EthereumTransaction, index: number): Promise<SignedTransaction> => {
    const signed = await session.sign('ethereum', account.id, { kind: 'transaction', transaction }, hedged);
    const raw = signed.serialized as Hex;
    const { nonce } = transaction;
    return {
      family: 'ethereum',
      networkId: network.id,
      address: account.address,
      hash: keccak256(raw),
      raw,
      origin,
      summary: purpose === 'cancel' ? `Cancel the transaction with nonce ${nonce}` : summaryOf(steps[index]),
      detail: {
        nonce,
        recipients: recipientsOf(steps[index].actions),
        ...(batch && { batch: { ...batch, index: batch.index + index } }),
      },
    };
  };
  return Promise.all((plan as Plan).transactions.map(signOne));
}

/** `deliver` gets the signed transactions, and runs before any other send from the account can take a nonce. */
export function askToSign<Result>(
  wallet: Wallet,
  requester: Requester,
  order: Order,
  deliver: (signed: SignedTransaction[]) => Promise<Result>,
): Promise<Result> {
  const { account, network } = order;
  const draft: Draft = { order, facts: NO_FACTS, checking: true };
  const newest = (): string | undefined => sentBy(wallet.activity.list(), network.id, account.address)[0]?.hash;
  let checks: Checks | undefined;
  let signing = false;

  function start(sheet: Sheet<TransactionContent>): Checks {
    const started = createChecks(wallet, sheet, draft);
    // A send from another window takes the nonce on show, and with it changes the digest.
    let seen = newest();
    wallet.watch(() => {
      if (signing || seen === newest()) return;
      seen = newest();
      void started.run();
    }, sheet.signal);
    return started;
  }

  async function carryOut(content: TransactionContent, hedged: boolean): Promise<Result> {
    await confirmNonce(wallet, order, (content.plan as Plan).transactions[0].nonce);
    return deliver(await signAll(wallet, requester, order, content, hedged));
  }

  return wallet.approvals.ask(requester, {
    family: 'ethereum',
    kind: 'transaction',
    account,
    network,
    review: reviewOf(wallet, draft),
    check: (sheet) => (checks ??= start(sheet)).run(),
    adjust: (_sheet, change: Adjustment) => checks?.adjust(change),
    async carryOut(content, hedged) {
      signing = true;
      try {
        return await inTurn(network, account.address, () => carryOut(content, hedged));
      } catch (error) {
        signing = false;
        // If the request is still there, it is checked afresh. Its screen takes no update until this attempt has ended.
        if (!(error instanceof ProviderError)) setTimeout(() => checks?.run());
        throw error;
      }
    },
  });
}

/**
 * Sends in order, and stops at the first that is not sent, so that no nonce is skipped. Once one is out, the requester
 * gets `answer` whatever follows: an error would invite it to pay again.
 */
export function askToSend<Result>(
  wallet: Wallet,
  requester: Requester,
  order: Order,
  answer: (firstHash: string) => Result,
): Promise<Result> {
  return askToSign(wallet, requester, order, async (signed) => {
    const result = answer(signed[0].hash);
    for (const [index, sent] of signed.entries()) {
      try {
        await wallet.outbox.send(order.network, sent, () => requester.fallBackTo(result));
      } catch (error) {
        if (index === 0) throw error;
        break;
      }
    }
    const isOurs = (hash: string): boolean => signed.some((sent) => sent.hash === hash);
    setTimeout(() => wallet.outbox.follow(({ hash, delivered }) => delivered && isOurs(hash)), FIRST_LOOK_MS);
    return result;
  });
}
