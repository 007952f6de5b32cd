import type { Family } from '../../worker/payloads.ts';
import ConnectView from './ConnectView.svelte';
import { views as ethereum } from './ethereum/index.ts';
import type { Views } from './view.ts';

const FAMILY_VIEWS = {
  ethereum,
} as Readonly<Record<Family, Views>>;

const COMMON_VIEWS: Views = { connect: ConnectView };

export function viewFor(family: Family, kind: string): Views[string] | undefined {
  return COMMON_VIEWS[kind] ?? FAMILY_VIEWS[family][kind];
}
