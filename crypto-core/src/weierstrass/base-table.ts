import { bigIntToBytes } from '../bytes.ts';
import { buildFixedBaseRowsVartime } from '../math/secret-multiply.ts';
import { createStoredTable, type StoredTable } from '../math/stored-table.ts';
import { lift, type Affine } from './coordinates.ts';
import type { JacobianGroup } from './jacobian.ts';

/** A 256-bit scalar plus a 128-bit multiple of the order. */
export const BLINDED_BITS = 384;

const POINT_BYTES = 64;

export type BaseTable = StoredTable<readonly (readonly Affine[])[]>;

/** The multiples of the base point that signing adds up. Packed, it is x ‖ y of each entry, big-endian, row by row. */
export function createBaseTable(group: JacobianGroup, base: Affine, width: number, digest: string): BaseTable {
  const rowCount = Math.ceil(BLINDED_BITS / width);
  const rowLength = 1 << (width - 1);
  const byteLength = rowCount * rowLength * POINT_BYTES;
  return createStoredTable<readonly (readonly Affine[])[]>({
    digest,
    byteLength,
    build: () => buildFixedBaseRowsVartime(group, lift(base), width, rowCount),

    pack(rows) {
      const bytes = new Uint8Array(byteLength);
      rows.flat().forEach(({ x, y }, i) => bytes.set(bigIntToBytes((x << 256n) | y, POINT_BYTES), i * POINT_BYTES));
      return bytes;
    },

    unpack(bytes) {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      const rows: Affine[][] = [];
      for (let offset = 0; offset < byteLength;) {
        const row: Affine[] = [];
        for (; row.length < rowLength; offset += POINT_BYTES) {
          row.push({ x: readCoordinate(view, offset), y: readCoordinate(view, offset + 32) });
        }
        rows.push(row);
      }
      return rows;
    },
  });
}

/** Reads by words, in place: a table has thousands of coordinates, and the first signature waits for them. */
function readCoordinate(view: DataView, offset: number): bigint {
  const high = (view.getBigUint64(offset) << 64n) | view.getBigUint64(offset + 8);
  return (((high << 64n) | view.getBigUint64(offset + 16)) << 64n) | view.getBigUint64(offset + 24);
}
