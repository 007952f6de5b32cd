/** Keeps one request's screen up to date as the node answers and the user adjusts. */
import { stringify } from 'viem';
import type { Hex } from '../../../../worker/payloads.ts';
import { parseAmount } from '../../../amounts.ts';
import type { Sheet } from '../../approvals.ts';
import type { Wallet } from '../../wallet.ts';
import { explainError } from '../node.ts';
import { decodeCall, withAmount } from './calldata.ts';
import { NO_FACTS, readFacts } from './facts.ts';
import { parseFee, type Speed, type TypedFee } from './plan.ts';
import { readQuote } from './quote.ts';
import { reviewOf, type Draft, type TransactionContent } from './review.ts';
import { simulate } from './simulate.ts';

export type Adjustment =
  | { readonly kind: 'speed'; readonly speed: Exclude<Speed, 'custom'> }
  | { readonly kind: 'custom-fee'; readonly fee: TypedFee }
  | { readonly kind: 'allowance'; readonly step: number; readonly action: number; readonly amount: string }
  | { readonly kind: 'retry' };

export interface Checks {
  /** Asks the node afresh. Answers to earlier rounds are dropped. */
  run(): Promise<void>;
  adjust(change: Adjustment): Promise<void>;
}

/** Every update re-arms the button, so answers that come within this time of asking are shown together. */
const GATHER_MS = 300;

export function createChecks(wallet: Wallet, sheet: Sheet<TransactionContent>, first: Draft): Checks {
  let draft = first;
  let round = 0;

  async function show(): Promise<void> {
    const shown = draft;
    const review = reviewOf(wallet, shown);
    const transactions = review.content.plan?.transactions ?? [];
    let digests: Hex[];
    try {
      digests = await Promise.all(
        transactions.map((transaction) => wallet.session.digest('ethereum', { kind: 'transaction', transaction })),
      );
    } catch (error) {
      if (draft !== shown) return;
      draft = { ...draft, quote: undefined, problem: (error as Error).message };
      return show();
    }
    const next = { ...review, content: { ...review.content, digests } };
    if (draft === shown && stringify({ ...sheet.review, ...next }) !== stringify(sheet.review)) sheet.update(next);
  }

  async function run(): Promise<void> {
    const mine = ++round;
    const { order } = draft;
    const { network, calls } = order;
    const from = order.account.address as Hex;
    const actions = calls.flatMap(decodeCall);
    let gathering = true;

    async function learn(change: Partial<Draft>): Promise<void> {
      if (round !== mine) return;
      draft = { ...draft, ...change };
      if (!gathering) await show();
    }
    function stopGathering(change: Partial<Draft>): Promise<void> {
      gathering = false;
      return learn(change);
    }

    draft = { ...draft, quote: undefined, problem: undefined, simulation: undefined, checking: true };
    void show();
    const timer = setTimeout(stopGathering, GATHER_MS, {});
    const simulating = simulate(network, from, calls);
    const naming = readFacts(network, draft.facts, actions);
    await Promise.all([
      readQuote(wallet, order, simulating).then(
        (quote) => learn({ quote }),
        (error: Error) => learn({ problem: explainError(network, error) }),
      ),
      naming.then((facts) => learn({ facts })),
      Promise.all([simulating, naming]).then(async ([simulation, known]) =>
        learn({ simulation, facts: await readFacts(network, known, [], simulation) }),
      ),
    ]);
    clearTimeout(timer);
    await stopGathering({ checking: false });
  }

  function limitAllowance(step: number, index: number, typed: string): void {
    const { order, facts } = draft;
    const action = decodeCall(order.calls[step])[index];
    if (action.kind !== 'approve') throw new Error('That is not an approval.');
    // An empty field takes a change back.
    const asked = decodeCall(first.order.calls[step])[index] as typeof action;
    const amount = typed.trim() === '' ? asked.amount : parseAmount(typed, facts.tokens[action.token]?.decimals ?? 0);
    if (amount !== asked.amount && amount >= 2n ** 160n) throw new Error('That limit is too large.');
    draft = {
      ...draft,
      order: { ...order, calls: order.calls.with(step, withAmount(order.calls[step], action.amountAt, amount)) },
    };
  }

  async function adjust(change: Adjustment): Promise<void> {
    if (change.kind === 'allowance') limitAllowance(change.step, change.action, change.amount);
    if (change.kind === 'retry') draft = { ...draft, facts: NO_FACTS };
    if (change.kind === 'allowance' || change.kind === 'retry') return void run();
    const { order, quote } = draft;
    if (!quote) throw new Error('The node has not given a fee yet.');
    draft = {
      ...draft,
      choice: change.kind === 'speed' ? { speed: change.speed } : parseFee(order, quote, change.fee),
    };
    await show();
  }

  return { run, adjust };
}
