import type { TypedValue } from '../../../../worker/payloads.ts';

/** Roughly how many lines a value takes when all of it is unfolded. */
export function lineCount(value: TypedValue): number {
  if (typeof value !== 'object') return 1 + `${value}`.length / 40;
  return Object.values(value).reduce<number>((sum, item) => sum + lineCount(item), 1);
}
