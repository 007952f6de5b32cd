import type { Family } from '../../worker/payloads.ts';
import ConnectView from './ConnectView.svelte';
import { views as ethereum } from './ethereum/index.ts';
import MessageView from './MessageView.svelte';
import { views as solana } from './solana/index.ts';
import { views as sui } from './sui/index.ts';
import type { Views } from './view.ts';

const FAMILY_VIEWS: Readonly<Record<Family, Views>> = { ethereum, solana, sui };

const COMMON_VIEWS: Views = { connect: ConnectView, message: MessageView };

export function viewFor(family: Family, kind: string): Views[string] | undefined {
  return COMMON_VIEWS[kind] ?? FAMILY_VIEWS[family][kind];
}
