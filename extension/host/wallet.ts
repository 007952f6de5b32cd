import type { Activity } from './activity.ts';
import type { Approvals } from './approvals.ts';
import type { Networks } from './networks.ts';
import type { Outbox } from './outbox.ts';
import type { StoredRecord } from './record.ts';
import type { Session } from './session.ts';
import type { Settings } from './settings.ts';
import type { Sites } from './sites.ts';
import type { Tokens } from './tokens.ts';

/** The parts of the host that every chain family shares. */
export interface Wallet {
  readonly session: Session;
  readonly approvals: Approvals;
  readonly outbox: Outbox;
  readonly activity: Activity;
  readonly networks: Networks;
  readonly settings: StoredRecord<Settings>;
  readonly sites: Sites;
  readonly tokens: Tokens;
  /** Calls the listener after anything above has changed, until the signal aborts. */
  watch(listener: () => void, signal?: AbortSignal): void;
  /** Calls the listener as the Worker stretches a password. */
  watchProgress(listener: (fraction: number) => void, signal: AbortSignal): void;
  /** Keeps the host from being put to sleep, until the returned function is called. */
  stayAwake(): () => void;
  isNeeded(): boolean;
}
