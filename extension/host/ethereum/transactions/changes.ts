/** What a transaction's logs say of one account's assets and approvals. */
import { decodeEventLog, getAddress, parseAbi, zeroAddress, type DecodeEventLogReturnType } from 'viem';
import type { Hex } from '../../../../worker/payloads.ts';
import { PERMIT2 } from './calldata.ts';
import type { Log } from './readings.ts';

export interface BalanceChange {
  /** Null for the network's own coin. */
  readonly token: Hex | null;
  /** Set for ERC-721 and ERC-1155. */
  readonly id: bigint | null;
  /** Negative where it leaves. */
  readonly amount: bigint;
}

export type ApprovalChange = { readonly token: Hex; readonly spender: Hex } & (
  | { readonly kind: 'allowance' | 'permit2'; readonly amount: bigint }
  | { readonly kind: 'nft'; readonly id: bigint }
  | { readonly kind: 'all'; readonly approved: boolean }
);

export interface Changes {
  readonly balances: readonly BalanceChange[];
  readonly approvals: readonly ApprovalChange[];
}

/** With `traceTransfers`, the coin's movements come as Transfer logs of this address. */
const COIN = '0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee';

const EVENTS = parseAbi([
  'event Transfer(address indexed from, address indexed to, uint256 amount)',
  'event Approval(address indexed owner, address indexed spender, uint256 amount)',
  'event Approval(address indexed owner, address indexed token, address indexed spender, uint160 amount, uint48 until)',
  'event ApprovalForAll(address indexed owner, address indexed spender, bool approved)',
  'event TransferSingle(address indexed by, address indexed from, address indexed to, uint256 id, uint256 amount)',
  'event TransferBatch(address indexed by, address indexed from, address indexed to, uint256[] ids, uint256[] amounts)',
  'event Deposit(address indexed owner, uint256 amount)',
  'event Withdrawal(address indexed owner, uint256 amount)',
]);
/** These have ERC-20's signatures, with one more topic. */
const NFT_EVENTS = parseAbi([
  'event Transfer(address indexed from, address indexed to, uint256 indexed id)',
  'event Approval(address indexed owner, address indexed spender, uint256 indexed id)',
]);

type Event = DecodeEventLogReturnType<typeof EVENTS> | DecodeEventLogReturnType<typeof NFT_EVENTS>;

function decode({ topics, data }: Log): Event | undefined {
  try {
    const abi = topics.length === 4 && data === '0x' ? NFT_EVENTS : EVENTS;
    return decodeEventLog({ abi, topics: topics as [Hex], data }) as Event;
  } catch {
    return undefined;
  }
}

/** Nets the logs out. A token that was touched stays in the list, even where its logs sum to nothing. */
export function changesIn(logs: readonly Log[], account: Hex): Changes {
  const balances = new Map<string, BalanceChange>();
  const approvals = new Map<string, ApprovalChange>();

  function move(token: Hex | null, id: bigint | null, { from, to }: { from: Hex; to: Hex }, amount: bigint): void {
    if (from !== account && to !== account) return;
    const key = `${token} ${id}`;
    const change = (to === account ? amount : 0n) - (from === account ? amount : 0n);
    balances.set(key, { token, id, amount: (balances.get(key)?.amount ?? 0n) + change });
  }

  function grant(change: ApprovalChange): void {
    const key = `${change.kind} ${change.token} ${change.kind === 'nft' ? change.id : change.spender}`;
    if (change.spender === zeroAddress) approvals.delete(key);
    else approvals.set(key, change);
  }

  for (const log of logs) {
    const event = decode(log);
    if (!event) continue;
    const token = getAddress(log.address);
    const { args } = event;
    if ('ids' in args) args.ids.forEach((id, index) => move(token, id, args, args.amounts[index] ?? 0n));
    else if ('from' in args) {
      move(
        log.address === COIN ? null : token,
        'id' in args ? args.id : null,
        args,
        'amount' in args ? args.amount : 1n,
      );
    } else if (args.owner !== account) continue;
    // Many contracts have a Deposit event, so it only marks the token as one whose balance is worth reading.
    else if (!('spender' in args)) move(token, null, { from: account, to: account }, 0n);
    else if ('approved' in args) grant({ kind: 'all', token, spender: args.spender, approved: args.approved });
    else if ('id' in args) grant({ kind: 'nft', token, spender: args.spender, id: args.id });
    else if (!('token' in args)) grant({ kind: 'allowance', token, spender: args.spender, amount: args.amount });
    else if (token === PERMIT2)
      grant({ kind: 'permit2', token: args.token, spender: args.spender, amount: args.amount });
  }
  return { balances: [...balances.values()], approvals: [...approvals.values()] };
}
