import type { Family } from '../../worker/payloads.ts';
import type { ActivityEntry } from './activity.ts';
import { SITES_LANE, type Failure } from './approvals.ts';
import type { ChainPlugin } from './chain.ts';
import { FAMILIES, PLUGINS } from './chains.ts';
import type { Network } from './networks.ts';
import type { Approval } from './review.ts';
import type { VaultState } from './session.ts';
import type { Settings } from './settings.ts';
import type { Site } from './sites.ts';
import type { Token } from './tokens.ts';
import type { Wallet } from './wallet.ts';

export type FamilyInfo = Pick<ChainPlugin, 'label' | 'features'> & { readonly id: Family };

/** All that a page of the wallet shows. It gets a new one after every change. */
export interface ScreenState {
  readonly vault: VaultState;
  readonly settings: Settings;
  readonly families: readonly FamilyInfo[];
  readonly networks: readonly (Network & { readonly builtIn: boolean })[];
  readonly sites: readonly Site[];
  readonly tokens: readonly Token[];
  readonly activity: readonly ActivityEntry[];
  /** The request that this page is to show. */
  readonly approval: Approval | null;
  /** How many requests from sites are waiting. */
  readonly waiting: number;
  readonly failure: Failure | null;
}

export type ScreenMessage =
  | { readonly state: ScreenState }
  | { readonly progress: number }
  /** The host cannot start. */
  | { readonly fatal: string };

export function screenState(wallet: Wallet, lane: string): ScreenState {
  const { session, settings, networks, sites, tokens, activity, approvals } = wallet;
  return {
    vault: session.vault,
    settings: settings.value,
    families: FAMILIES.map((id) => ({ id, label: PLUGINS[id].label, features: PLUGINS[id].features })),
    networks: networks.list().map((network) => ({ ...network, builtIn: networks.isBuiltIn(network) })),
    sites: sites.connected(),
    tokens: tokens.list(),
    // The approval window shows none, and copying it there would only slow each request.
    activity: lane === SITES_LANE ? [] : activity.list(),
    approval: approvals.current(lane),
    waiting: approvals.count(SITES_LANE),
    failure: approvals.failure,
  };
}
