// The Worker's side of the suites.

import type { Case } from '../suites/case.ts';
import { suites } from '../suites/index.ts';
import type { Samples } from '../harness/results.ts';
import { checkOutputs, runRounds, type Effort } from '../harness/rounds.ts';

export function findCase(suite: string, index: number): Case {
  return suites[suite][index];
}

export async function timeCase(suite: string, index: number, effort: Effort): Promise<Samples[]> {
  // The control comes from a second copy of this whole bundle, so it also shows the luck of the engine's compiler.
  const copy: { findCase: typeof findCase } = await import(/* @vite-ignore */ `${import.meta.url}?control`);
  const { prepare, per = 1 } = findCase(suite, index);
  const contest = prepare();
  checkOutputs(contest);
  const [control] = copy.findCase(suite, index).prepare().contenders;
  control.run(0);
  return runRounds(contest, control, per, effort);
}
