import type { Case, Contender } from '../suites/case.ts';
import { estimate, type Estimate } from './statistics.ts';

/** One contender's microseconds per operation, round by round. */
export interface Samples {
  readonly name: string;
  readonly role: Contender['role'] | 'control';
  readonly micros: number[];
}

export interface Row {
  readonly name: string;
  readonly role: Samples['role'];
  readonly micros: Estimate;
  /** This row's time over ours, taken within each round. Above 1, ours is faster. */
  readonly ratio: Estimate;
}

/** One case in one engine. Our row is the first. */
export interface Measurement extends Pick<Case, 'name' | 'mark' | 'sweep'> {
  readonly suite: string;
  readonly rows: readonly Row[];
}

export function toRows(contenders: readonly Samples[]): Row[] {
  return contenders.map(({ name, role, micros }) => ({
    name,
    role,
    micros: estimate(micros),
    ratio: estimate(micros.map((time, round) => time / contenders[0].micros[round])),
  }));
}

export function fastestRival({ rows }: Measurement): Row | undefined {
  return rows.filter(({ role }) => role === 'rival').sort((a, b) => a.ratio[0] - b.ratio[0])[0];
}
