import type { Network } from '../../networks.ts';
import type { SiteAccount } from '../../sites.ts';
import type { Price } from './fees.ts';
import type { BatchPlace } from './history.ts';
import type { Call, Wishes } from './request.ts';

export type Purpose = 'send' | 'sign' | 'speed-up' | 'cancel';

/** Calls to be put to the user under one approval. Each becomes a transaction of its own. */
export interface Order {
  readonly purpose: Purpose;
  readonly account: SiteAccount;
  readonly network: Network;
  readonly calls: readonly Call[];
  readonly wishes: Wishes;
  /** For a replacement: the least that a node will take. */
  readonly floor?: Price;
  /** The first call's place in a batch. */
  readonly batch?: BatchPlace;
}
