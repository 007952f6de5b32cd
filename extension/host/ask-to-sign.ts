import type { Family, Hex, Payloads } from '../../worker/payloads.ts';
import type { Sheet } from './approvals.ts';
import type { PageCall } from './chain.ts';
import type { Network } from './networks.ts';
import type { Review } from './review.ts';
import type { SiteAccount } from './sites.ts';
import type { Wallet } from './wallet.ts';

export interface Signable<Payload extends Payloads[Family]> {
  readonly payload: Payload;
  /** The Worker's own hash of the payload, once it has answered. */
  readonly digest?: Hex;
}

interface SignatureRequest<Content> {
  readonly kind: string;
  readonly account: SiteAccount;
  /** Default: the site's own. */
  readonly network?: Network;
  readonly review: Review<Content>;
  /** Runs once the digest is on screen. */
  check?(sheet: Sheet<Content>): Promise<void>;
}

/** Shows a payload and its digest, and resolves to the signature of that same payload. */
export function askToSign<Content extends Signable<Payloads[Family]>>(
  { approvals, session }: Wallet,
  call: PageCall,
  { kind, account, network = call.network, review, check }: SignatureRequest<Content>,
): Promise<Hex> {
  return approvals.ask(call, {
    family: network.family,
    kind,
    account,
    network,
    review: { ...review, checking: true },
    async check(sheet) {
      const digest = await session.digest(network.family, review.content.payload);
      sheet.update({ content: { ...sheet.review.content, digest }, checking: check !== undefined });
      await check?.(sheet);
    },
    carryOut: async ({ payload }, hedged) =>
      (await session.sign(network.family, account.id, payload, hedged)).signature,
  });
}
