import { requireBytes } from '../bytes.ts';
import { toHex } from '../encoding/hex.ts';

/** How one table is computed and packed. */
export interface TableFormat<Table> {
  /** The SHA-256 of the packed table, in hex. It also serves as the format's version. */
  readonly digest: string;
  readonly byteLength: number;
  build(): Table;
  pack(table: Table): Uint8Array<ArrayBuffer>;
  unpack(bytes: Uint8Array): Table;
}

export interface StoredTable<Table> {
  /** The table. It is computed now unless an earlier call computed or imported it. */
  get(): Table;
  export(): Uint8Array<ArrayBuffer>;
  import(bytes: Uint8Array): Promise<void>;
}

/**
 * A table that a caller may keep between runs. A wrong table can leak a key, so the only way in is past the digest.
 */
export function createStoredTable<Table>(format: TableFormat<Table>): StoredTable<Table> {
  let table: Table | undefined;
  const get = (): Table => (table ??= format.build());
  return {
    get,
    export: () => format.pack(get()),
    async import(bytes) {
      requireBytes('table', bytes, format.byteLength);
      // The caller could change its bytes while the hash is awaited, so both the hash and the table come from a copy.
      const copy = new Uint8Array(bytes);
      const hashing = crypto.subtle.digest('SHA-256', copy);
      // The platform hashes on another thread meanwhile. Nothing uses the result until the digest has matched.
      const unchecked = format.unpack(copy);
      const digest = toHex(new Uint8Array(await hashing));
      if (digest !== format.digest) throw new Error('table does not match its pinned SHA-256 digest');
      table ??= unchecked;
    },
  };
}
