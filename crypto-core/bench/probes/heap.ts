// How much heap a table keeps alive. Runs in a Node Worker, or on a page in Chromium.

import type { Heap } from '../harness/results.ts';
import { buildTable, sweptTables } from '../suites/tables.ts';

function usedHeap(): number {
  const v8 = globalThis.process?.getBuiltinModule('node:v8');
  if (v8) {
    v8.setFlagsFromString('--expose-gc');
    process.getBuiltinModule('node:vm').runInNewContext('gc')();
    return v8.getHeapStatistics().used_heap_size;
  }
  globalThis.gc?.();
  return (performance as Performance & { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
}

let kept: unknown;

/** A function of its own, so that no register of its caller holds on to the table. */
function keep(build?: () => unknown): number {
  kept = build?.();
  usedHeap();
  return usedHeap();
}

/** Measuring what is freed leaves out the code that the engine compiles during the build. */
function heapOf(build: () => unknown): number {
  const withTable = keep(build);
  if (!kept) throw new Error('No table was built');
  const freed = withTable - keep();
  if (freed <= 0) throw new Error('Dropping the table freed nothing, so its size is unknown');
  return freed;
}

export function measureHeap(index: number): Heap {
  const table = sweptTables[index];
  const sizes = table.widths.map((width) => [`width ${width}`, heapOf(() => buildTable(table, width))]);
  return { kind: 'heap', name: `${table.name}: heap`, bytes: Object.fromEntries(sizes) };
}
