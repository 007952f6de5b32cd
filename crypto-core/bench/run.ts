import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bundle } from './harness/bundle.ts';
import { ENGINES, startEngine, type EngineName } from './harness/engines.ts';
import { toRows, type Samples } from './harness/measurement.ts';
import { suites } from './suites/index.ts';

const { values } = parseArgs({
  options: { filter: { type: 'string' }, engine: { type: 'string' }, quick: { type: 'boolean' } },
});
const filter = new RegExp(values.filter ?? '', 'i');
const effort = values.quick ? { rounds: 7, turnMs: 8, warmUpMs: 60 } : { rounds: 15, turnMs: 10, warmUpMs: 100 };
const folder = await mkdtemp(join(tmpdir(), 'hedgerow-bench-'));
const file = await bundle('time-cases.ts', folder);
for (const name of (values.engine?.split(',') ?? ENGINES) as EngineName[]) {
  const engine = await startEngine(name, folder);
  try {
    for (const [suite, cases] of Object.entries(suites)) {
      const chosen = cases.filter((one) => filter.test(`${suite} ${one.name}`));
      if (chosen.length === 0) continue;
      await engine.withWorker(async (call) => {
        for (const one of chosen) {
          const rows = toRows(await call<Samples[]>(file, 'timeCase', suite, cases.indexOf(one), effort));
          console.log(`${engine.version}: ${one.name}`);
          for (const row of rows) console.log(`  ${row.name.padEnd(24)} ${row.micros[0]} µs  ${row.ratio.join(' ')}`);
        }
      });
    }
  } finally {
    await engine.close();
  }
}
await rm(folder, { recursive: true });
