/** A median, with its 95% confidence interval. */
export type Estimate = readonly [median: number, low: number, high: number];

/**
 * The interval assumes nothing about the distribution: each sample falls below the true median like a tossed coin,
 * so the binomial tail says how many samples to leave out at each end. Below six samples it is their whole range.
 */
export function estimate(samples: readonly number[]): Estimate {
  const sorted = samples.toSorted((a, b) => a - b);
  const count = sorted.length;
  let leftOut = 0;
  for (let term = count / 2 ** count, tail = 2 ** -count + term; tail <= 0.025; tail += term) {
    leftOut++;
    term *= (count - leftOut) / (leftOut + 1);
  }
  const median = (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  return [round(median), round(sorted[leftOut]), round(sorted[count - 1 - leftOut])];
}

/** A |t| above this counts as a leak. Chance alone gets there about once in 150,000 runs. */
export const LEAK_THRESHOLD = 4.5;

/** Welch's t-test: how many standard errors lie between the means of two samples. */
export function welch(first: readonly number[], second: readonly number[]): { t: number; standardError: number } {
  const [a, b] = [first, second].map((samples) => {
    const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length;
    const variance = samples.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (samples.length - 1);
    return { mean, squaredError: variance / samples.length };
  });
  const standardError = Math.sqrt(a.squaredError + b.squaredError);
  return { t: round((a.mean - b.mean) / standardError), standardError };
}

export function round(value: number): number {
  return Number(value.toPrecision(4));
}
