/** fast-check settings for a fuzz test: brief and seeded by default; `npm run fuzz` sets a new seed and many more runs. */
export function fuzzSettings(numRuns) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: numRuns * Number(process.env.FUZZ_FACTOR ?? 1) };
}
