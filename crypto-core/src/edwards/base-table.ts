// The two tables of the base point: one for signing, which a caller may store, and a small one for verifying.

import { oddMultiplesVartime } from '../math/group.ts';
import { buildFixedBaseRowsVartime } from '../math/secret-multiply.ts';
import { createStoredTable, type StoredTable } from '../math/stored-table.ts';
import type { Arithmetic } from './arithmetic.ts';
import type { EdwardsGroup, Entry, Extended } from './extended.ts';
import type { Field } from './field.ts';

/** A scalar plus a 128-bit multiple of 8L, the number of points on the curve. */
export const BLINDED_BITS = 384;
export const SIGN_WIDTH = 8;
export const VERIFY_WIDTH = 9;

const DIGEST = '6b66091b90926948220a695eb0326d3974e1e61b2a737cec1ea8ad4d28975f02';
const ROW_COUNT = /* @__PURE__ */ Math.ceil(BLINDED_BITS / SIGN_WIDTH);
const ROW_LENGTH = 1 << (SIGN_WIDTH - 1);
const ENTRY_BYTES = 96;

export type Rows<Int> = readonly (readonly Entry<Int>[])[];

/** Packed, the table is sum ‖ difference ‖ product of each entry, big-endian, row by row. */
export function createSignTable<Int>(
  { fromBytes, toBytes }: Arithmetic<Int>,
  field: Field<Int>,
  group: EdwardsGroup<Int>,
  base: Extended<Int>,
): StoredTable<Rows<Int>> {
  const byteLength = ROW_COUNT * ROW_LENGTH * ENTRY_BYTES;
  return createStoredTable<Rows<Int>>({
    digest: DIGEST,
    byteLength,
    build: () => buildFixedBaseRowsVartime(group, base, SIGN_WIDTH, ROW_COUNT),

    pack(rows) {
      const bytes = new Uint8Array(byteLength);
      const values = rows.flat().flatMap(({ sum, difference, product }) => [sum, difference, product]);
      values.forEach((value, i) => bytes.set(toBytes(field.mod(value), 32), 32 * i));
      return bytes;
    },

    unpack(bytes) {
      let offset = 0;
      const next = (): Int => fromBytes(bytes.subarray(offset, (offset += 32)));
      const nextEntry = (): Entry<Int> => ({ sum: next(), difference: next(), product: next(), scale: null });
      return Array.from({ length: ROW_COUNT }, () => Array.from({ length: ROW_LENGTH }, nextEntry));
    },
  });
}

/** The odd multiples of B and of 2^128 · B, for the two halves of a public scalar. They are built on first use. */
export function createVerifyTable<Int>(group: EdwardsGroup<Int>, base: Extended<Int>): () => Rows<Int> {
  let rows: Rows<Int> | undefined;
  return () => (rows ??= oddMultiplesVartime(group, [base, group.double(base, 128)], 1 << (VERIFY_WIDTH - 2)));
}
