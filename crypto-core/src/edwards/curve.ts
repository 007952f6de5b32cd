// The curve edwards25519 (RFC 8032, section 5.1), assembled on a given arithmetic. It has 8L points; the base point
// generates the L of them that keys use.

import type { Digest } from '../hashes/hash.ts';
import type { StoredTable } from '../math/stored-table.ts';
import type { Arithmetic } from './arithmetic.ts';
import { createSignTable, createVerifyTable, type Rows } from './base-table.ts';
import { createGroup, withUnitEntries, type EdwardsGroup, type Extended } from './extended.ts';
import { createField, type Field } from './field.ts';

/** 2^255 - 19 */
const P = '0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed';
const L = '0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed';
/** -121665 / 121666 */
const D = '0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3';
const SQRT_MINUS_ONE = '0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0';
const BASE_X = '0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a';
/** 4 / 5 */
const BASE_Y = '0x6666666666666666666666666666666666666666666666666666666666666658';

export interface Curve<Int> {
  readonly arithmetic: Arithmetic<Int>;
  readonly sha512: Digest;
  /** Coordinates, modulo p. */
  readonly field: Field<Int>;
  /** Scalars, modulo L. */
  readonly scalars: Field<Int>;
  readonly d: Int;
  readonly sqrtMinusOne: Int;
  readonly base: Extended<Int>;
  readonly group: EdwardsGroup<Int>;
  /** The same group, with entries that cost more to make and less to add. */
  readonly unitGroup: EdwardsGroup<Int>;
  readonly signTable: StoredTable<Rows<Int>>;
  readonly verifyTable: () => Rows<Int>;
}

export function createCurve<Int>(arithmetic: Arithmetic<Int>, sha512: Digest): Curve<Int> {
  const [p, order, d, sqrtMinusOne, x, y] = [P, L, D, SQRT_MINUS_ONE, BASE_X, BASE_Y].map((hex) =>
    arithmetic.integers.BigInt(hex),
  );
  const field = createField(arithmetic, p, arithmetic.coordinateProducts);
  const base = { x, y, z: field.one, t: field.mul(x, y) };
  const group = createGroup(field, d);
  const unitGroup = withUnitEntries(field, group);
  return {
    arithmetic,
    sha512,
    field,
    scalars: createField(arithmetic, order),
    d,
    sqrtMinusOne,
    base,
    group,
    unitGroup,
    signTable: createSignTable(arithmetic, field, unitGroup, base),
    verifyTable: createVerifyTable(unitGroup, base),
  };
}
