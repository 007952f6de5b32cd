import type { EthereumPayload, Hex } from '../../../../worker/payloads.ts';
import type { Sheet } from '../../approvals.ts';
import type { PageCall } from '../../chain.ts';
import type { Review } from '../../review.ts';
import type { SiteAccount } from '../../sites.ts';
import type { Wallet } from '../../wallet.ts';

export interface Signable<Payload extends EthereumPayload> {
  readonly payload: Payload;
  /** The Worker's own hash of the payload, once it has answered. */
  readonly digest?: Hex;
}

interface SignatureRequest<Content> {
  readonly kind: string;
  readonly account: SiteAccount;
  readonly review: Review<Content>;
  /** Runs once the digest is on screen. */
  check?(sheet: Sheet<Content>): Promise<void>;
}

/** Shows a payload and its digest, and resolves to the signature of that same payload. */
export function askToSign<Content extends Signable<EthereumPayload>>(
  { approvals, session }: Wallet,
  call: PageCall,
  { kind, account, review, check }: SignatureRequest<Content>,
): Promise<Hex> {
  return approvals.ask(call, {
    family: 'ethereum',
    kind,
    account,
    network: call.network,
    review: { ...review, checking: true },
    async check(sheet) {
      const digest = await session.digest('ethereum', review.content.payload);
      sheet.update({ content: { ...sheet.review.content, digest }, checking: check !== undefined });
      await check?.(sheet);
    },
    carryOut: async ({ payload }, hedged) => (await session.sign('ethereum', account.id, payload, hedged)).signature,
  });
}
