// Runs the fuzz tests at length, on a new seed unless FUZZ_SEED names one. Arguments narrow the run to some files.
import { randomInt } from 'node:crypto';
import { startVitest } from 'vitest/node';

process.env.FUZZ_SEED ??= String(randomInt(2 ** 31));
process.env.FUZZ_FACTOR ??= '100';
console.log(
  `To repeat this run: FUZZ_SEED=${process.env.FUZZ_SEED} FUZZ_FACTOR=${process.env.FUZZ_FACTOR} npm run fuzz`,
);

await startVitest('test', process.argv.slice(2), { run: true, include: ['**/*.fuzz.test.ts'], testTimeout: 0 });
