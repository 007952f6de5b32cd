import type { Family } from '../../worker/payloads.ts';
import { openRecord } from './record.ts';

/** `failed` was executed and reverted, or expired; `refused` never entered the network, or was dropped. */
export type ActivityStatus = 'pending' | 'confirmed' | 'failed' | 'replaced' | 'refused';

/** A transaction that the wallet has signed for sending. */
export interface Sent<Detail = unknown> {
  readonly family: Family;
  readonly networkId: string;
  readonly address: string;
  readonly hash: string;
  /** The signed bytes, in the family's own text form. They are dropped once the outcome is known. */
  readonly raw: string;
  readonly origin: string | null;
  /** "Send 1.5 ETH to 0x…". */
  readonly summary: string;
  /** What the family needs in order to follow or replace it. */
  readonly detail: Detail;
}

export interface ActivityEntry<Detail = unknown> extends Sent<Detail> {
  readonly time: number;
  readonly status: ActivityStatus;
  /** Whether a node is known to have taken it. */
  readonly delivered: boolean;
  readonly note: string | null;
}

export interface Activity {
  /** Newest first. */
  list(): readonly ActivityEntry[];
  add(sent: Sent): Promise<ActivityEntry>;
  amend(entry: Sent, change: Partial<Pick<ActivityEntry, 'status' | 'delivered' | 'note'>>): Promise<void>;
}

/** Beyond this, the oldest finished entries give way. */
export const MAX_ACTIVITY = 1000;

const same = (a: Sent, b: Sent): boolean => a.hash === b.hash && a.networkId === b.networkId;

export async function openActivity(changed: () => void): Promise<Activity> {
  const record = await openRecord<readonly ActivityEntry[]>('activity', 1, [], changed);
  return {
    list: () => record.value,
    async add(sent) {
      const entry: ActivityEntry = { ...sent, time: Date.now(), status: 'pending', delivered: false, note: null };
      await record.update((all) =>
        [entry, ...all.filter((other) => !same(other, sent))].filter(
          ({ status }, index) => index < MAX_ACTIVITY || status === 'pending',
        ),
      );
      return entry;
    },
    amend(target, change) {
      const finished = change.status !== undefined && change.status !== 'pending';
      return record.update((all) =>
        all.map((entry) => (same(entry, target) ? { ...entry, ...change, ...(finished && { raw: '' }) } : entry)),
      );
    },
  };
}
