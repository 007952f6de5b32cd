/** One transaction in words, with what is known of it so far. */
import type { Hex } from '../../../worker/payloads.ts';
import { shortAddress } from '../../text.ts';
import { feeOf, type Fee } from './fee.ts';
import { describeInstruction, type Step } from './instructions/index.ts';
import type { Simulation, TokenFacts } from './simulate.ts';
import type { Transaction } from './transaction.ts';

/** What the checks have found. A field is unset until its check has ended. */
export interface Findings {
  readonly digest?: Hex;
  /** The addresses that the transaction's lookups stand for. */
  readonly lookedUp?: readonly string[];
  /** Whether the network knows the blockhash or nonce. */
  readonly lifetime?: 'current' | 'foreign' | 'unchecked';
  readonly simulation?: Simulation;
  readonly tokens?: TokenFacts;
}

export interface Item {
  readonly transaction: Transaction;
  readonly findings: Findings;
  readonly title: string;
  readonly steps: readonly Step[];
  readonly fee: Fee;
}

function mainStep(steps: readonly Step[]): Step | undefined {
  const major = steps.filter(({ minor }) => !minor);
  const candidates = major.length > 0 ? major : steps;
  return candidates.length === 1 ? candidates[0] : undefined;
}

export function describe(transaction: Transaction, findings: Findings, me: string): Item {
  const hidden = transaction.lookups.map(({ table, index }) => `[entry ${index} of the lookup table ${table}]`);
  const addresses = [...transaction.accounts, ...(findings.lookedUp ?? hidden)];
  const context = { me, addresses, holders: {}, decimals: {}, ...findings.tokens };
  const steps = transaction.instructions.map((instruction) => describeInstruction(instruction, context));
  const title = mainStep(steps)?.title ?? `Transaction with ${steps.length} steps`;
  return { transaction, findings, title, steps, fee: feeOf(transaction) };
}

/** The line in the activity list. */
export function summaryOf({ title, steps }: Item): string {
  const to = mainStep(steps)?.parties?.To;
  return to === undefined || to.startsWith('[') ? title : `${title} to ${shortAddress(to)}`;
}
