/** What the activity list remembers of an Ethereum transaction. */
import type { Hex } from '../../../../worker/payloads.ts';
import type { ActivityEntry } from '../../activity.ts';

/** A transaction's place in an EIP-5792 batch. */
export interface BatchPlace {
  readonly origin: string;
  readonly id: string;
  readonly index: number;
  readonly size: number;
}

/** This is stored, as part of the activity record. */
export interface Detail {
  readonly nonce: number;
  /** Whom it pays, in coin or in tokens. */
  readonly recipients: readonly Hex[];
  /** A speed-up takes the place of the transaction that it replaces. */
  readonly batch?: BatchPlace;
}

export type Entry = ActivityEntry<Detail>;

export function ethereumEntries(activity: readonly ActivityEntry[]): Entry[] {
  return activity.filter((entry): entry is Entry => entry.family === 'ethereum');
}

/** The transactions of one account on one network that may have used a nonce, newest first. */
export function sentBy(activity: readonly ActivityEntry[], networkId: string, address: string): Entry[] {
  return ethereumEntries(activity).filter(
    (entry) => entry.networkId === networkId && entry.address === address && entry.status !== 'refused',
  );
}
