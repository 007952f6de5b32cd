// Finds things in the results, for tables and charts alike.

import { ENGINES, type EngineName } from '../harness/engines.ts';
import type { Entry, Finding, Results, Row, Timing } from '../harness/results.ts';

export const ENGINE_TITLES: Record<EngineName, string> = { node: 'Node', chromium: 'Chromium', firefox: 'Firefox' };

/** One case, with what each engine found. */
export interface Across<Found> {
  readonly first: Entry<Found>;
  /** In the order of ENGINES. Where an engine found nothing, the result is undefined. */
  each<Result>(read: (found: Found) => Result): (Result | undefined)[];
}

export function select<Kind extends Finding['kind'], Found extends Finding = Extract<Finding, { kind: Kind }>>(
  { entries }: Results,
  kind: Kind,
  wanted: (entry: Entry<Found>) => unknown,
): Across<Found>[] {
  const found = entries.filter((entry): entry is Entry & Found => entry.kind === kind).filter(wanted);
  return [...new Set(found.map(({ name }) => name))].map((name) => {
    const same = found.filter((entry) => entry.name === name);
    const byEngine = ENGINES.map((engine) => same.find((entry) => entry.engine === engine));
    return { first: same[0], each: (read) => byEngine.map((entry) => entry && read(entry)) };
  });
}

export function inSuites(results: Results, ...suites: string[]): Across<Timing>[] {
  return select(results, 'timing', ({ suite }) => suites.includes(suite));
}

export function curveOperations(results: Results): Across<Timing>[] {
  const cases = inSuites(results, 'secp256k1', 'schnorr', 'p256', 'ed25519', 'x25519', 'ristretto255', 'mixed');
  return cases.filter(({ first }) => first.rows.some(({ role }) => role === 'rival'));
}

/** The cases of each sweep in these suites, from small to large. */
export function sweeps(results: Results, ...suites: string[]): { name: string; cases: Across<Timing>[] }[] {
  const swept = inSuites(results, ...suites).toSorted((a, b) => sweptSize(a) - sweptSize(b));
  const names = new Set(swept.flatMap(({ first }) => first.sweep?.name ?? []));
  return [...names].map((name) => ({ name, cases: swept.filter(({ first }) => first.sweep?.name === name) }));
}

export function sweptSize({ first }: Across<Timing>): number {
  return first.sweep?.x ?? 0;
}

export function findRow({ rows }: Timing, name: string): Row | undefined {
  return rows.find((row) => row.name === name);
}

/** The names of a case's rows without the control, with ours last. */
export function rowNames({ first: { rows } }: Across<Timing>): string[] {
  return [...rows.slice(1, -1), rows[0]].map(({ name }) => name);
}

export interface WidthSweep {
  readonly name: string;
  /** The names of the rows, narrowest first. */
  readonly widths: readonly string[];
  readonly shipped: string;
  readonly use: Across<Timing>;
  readonly build?: Across<Timing>;
  heap(width: string): (number | undefined)[];
}

export function widthSweeps(results: Results): WidthSweep[] {
  return select(results, 'timing', ({ name, suite }) => name === `${suite}: use`).map((use) => {
    const { suite, rows } = use.first;
    const [heap] = select(results, 'heap', ({ name }) => name === `${suite}: heap`);
    return {
      name: suite,
      widths: rowNames(use).toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })),
      shipped: rows[0].name,
      use,
      build: select(results, 'timing', ({ name }) => name === `${suite}: build`)[0],
      heap: (width) => heap?.each(({ bytes }) => bytes[width]) ?? [],
    };
  });
}

/** The smallest size from which every batch is faster than single checks, by the low end of its interval. */
export function breakEven(points: readonly { size: number; low: number }[]): number | undefined {
  return points[points.findLastIndex(({ low }) => low <= 1) + 1]?.size;
}
