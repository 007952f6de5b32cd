import type { Requester } from '../../approvals.ts';
import type { PageCall, PageMethod } from '../../chain.ts';
import type { Network } from '../../networks.ts';
import type { SiteAccount } from '../../sites.ts';
import type { Wallet } from '../../wallet.ts';
import { askToSend, askToSign } from './ask.ts';
import { batchMethods } from './batches.ts';
import type { Order, Purpose } from './order.ts';
import { parseTransactionRequest, senderOf, type Call } from './request.ts';

export { carrier } from './carrier.ts';
export { spendableCoin } from './quote.ts';
export { replace } from './replace.ts';

function orderFrom(page: PageCall, purpose: Purpose): Order {
  const { from, call, wishes } = parseTransactionRequest(page.params, page.network);
  return { purpose, account: senderOf(page, from), network: page.network, calls: [call], wishes };
}

export const transactionMethods: Record<string, PageMethod> = {
  eth_sendTransaction: (wallet, page) => askToSend(wallet, page, orderFrom(page, 'send'), (hash) => hash),
  eth_signTransaction: (wallet, page) => askToSign(wallet, page, orderFrom(page, 'sign'), async ([{ raw }]) => raw),
  ...batchMethods,
};

/** Asks for approval of a call made in the wallet itself, then sends it. `call.to` is in EIP-55 spelling. */
export async function sendFromWallet(
  wallet: Wallet,
  requester: Requester,
  account: SiteAccount,
  network: Network,
  call: Call,
): Promise<void> {
  await askToSend(wallet, requester, { purpose: 'send', account, network, calls: [call], wishes: {} }, () => null);
}
