// Compares a run with the committed results. Only ratios are compared, since times drift with the machine.

import { fastestRival, findEntry, type Leak, type Results, type Timing } from './results.ts';
import { LEAK_THRESHOLD } from './statistics.ts';

/** Ratios differ by about this factor between two runs of the same code, beyond what either run's rounds show. */
const BETWEEN_RUNS = 1.15;

/** One line for each thing that is wrong. */
export function checkResults(committed: Results, current: Results): string[] {
  return current.entries.flatMap((entry) => {
    let problem: string | undefined;
    if (entry.kind === 'leak') problem = leakProblem(entry);
    if (entry.kind === 'timing') {
      const before = findEntry(committed, 'timing', entry.name, entry.engine);
      problem = before ? movement(before, entry) : 'has no committed result';
    }
    return problem ? [`${entry.engine}, ${entry.name}: ${problem}`] : [];
  });
}

export function leakProblem({ t, variableTime }: Leak): string | undefined {
  const flagged = Math.abs(t) > LEAK_THRESHOLD;
  if (flagged === variableTime) return undefined;
  return flagged ? `its time depends on the secret (t = ${t})` : `the positive control was not flagged (t = ${t})`;
}

/** A ratio has moved if its two intervals do not meet, and its median changed by more than the controls explain. */
function movement(before: Timing, after: Timing): string | undefined {
  const old = fastestRival(before) ?? before.rows[1];
  const now = after.rows.find(({ name }) => name === old.name);
  if (!now) return `${old.name} is no longer measured`;
  const [[oldMedian, oldLow, oldHigh], [median, low, high]] = [old.ratio, now.ratio];
  const noise = BETWEEN_RUNS * Math.max(controlError(before), controlError(after));
  if ((low <= oldHigh && high >= oldLow) || distanceFromOne(median / oldMedian) <= noise) return undefined;
  const verdict = median < oldMedian ? 'slower' : 'faster (are all safeguards still on?)';
  return `${verdict}, from ${oldMedian} to ${median} times the speed of ${old.name}`;
}

function controlError({ rows }: Timing): number {
  return distanceFromOne(rows[rows.length - 1].ratio[0]);
}

function distanceFromOne(factor: number): number {
  return Math.max(factor, 1 / factor);
}
