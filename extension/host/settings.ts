import type { Family } from '../../worker/payloads.ts';
import { openRecord, type StoredRecord } from './record.ts';

export interface Settings {
  readonly autoLockMinutes: number;
  /** The account that the home screen shows, and that a connecting site is offered first. */
  readonly accountId: string | null;
  /** The network that the home screen shows. Sites have their own. */
  readonly networkIds: Readonly<Partial<Record<Family, string>>>;
}

export function openSettings(changed: () => void): Promise<StoredRecord<Settings>> {
  return openRecord<Settings>('settings', 1, { autoLockMinutes: 15, accountId: null, networkIds: {} }, changed);
}
