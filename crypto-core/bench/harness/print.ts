import { leakProblem } from './check.ts';
import { fastestRival, type Finding } from './results.ts';
import type { Estimate } from './statistics.ts';

/** Three significant digits. */
export function figure(value: number): string {
  return Math.abs(value) >= 1000
    ? Number(value.toPrecision(3)).toLocaleString('en')
    : value.toPrecision(3).replace('1.00e+3', '1,000');
}

export function interval([median, low, high]: Estimate): string {
  return `${figure(median)} (${figure(low)}–${figure(high)})`;
}

export function kibibytes(bytes: number): string {
  return Math.round(bytes / 1024).toLocaleString('en');
}

/** A finding as lines for the terminal. */
export function describeFinding(finding: Finding): string[] {
  if (finding.kind === 'heap') {
    return Object.entries(finding.bytes).map(
      ([name, bytes]) => `${name.padEnd(32)}${kibibytes(bytes).padStart(8)} KiB`,
    );
  }
  if (finding.kind === 'leak') {
    const verdict = leakProblem(finding) ?? (finding.variableTime ? 'flagged, as it must be' : 'no leak seen');
    return [
      `t = ${finding.t} over ${finding.samples} samples, resolving ${figure(finding.resolutionMicros)} µs: ${verdict}`,
    ];
  }
  const { rows, mark } = finding;
  return rows.map((row) => {
    const time = `${row.name.padEnd(32)}${figure(row.micros[0]).padStart(8)} µs`;
    if (row.role === 'ours') return time;
    const verdict =
      mark && row === fastestRival(finding) ? `  ${row.ratio[0] >= mark ? 'meets' : 'MISSES'} the mark of ${mark}` : '';
    return `${time}  × ${interval(row.ratio)}${verdict}`;
  });
}
