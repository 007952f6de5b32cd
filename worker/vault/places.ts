/** Where records are kept. Nothing here knows what a record holds. */
import { createStore, del, get, set, type UseStore } from 'idb-keyval';
import type { VaultMirror } from '../api.ts';

export interface Place {
  /** Undefined where nothing is stored. Damage may have left a value of any type. */
  read(): Promise<unknown>;
  write(value: string): Promise<void>;
  remove?(): Promise<void>;
}

export interface Places {
  readonly copies: readonly Place[];
  /** The place for one displaced record. */
  archive(name: string): Place;
}

export function openPlaces(mirror?: VaultMirror): Places {
  const main = durableStore('hedgerow-vault');
  const second: Place = mirror
    ? { read: async () => (await mirror.read()) ?? undefined, write: (value) => mirror.write(value) }
    : placeIn(durableStore('hedgerow-vault-copy'), 'vault');
  return { copies: [placeIn(main, 'vault'), second], archive: (name) => placeIn(main, `archive:${name}`) };
}

export async function writeAndReadBack(place: Place, value: string): Promise<void> {
  await place.write(value);
  if ((await place.read()) !== value) throw new Error('what was written did not read back');
}

/** A storage failure, as a clause for a message. An aborted transaction may give no error at all. */
export function describeFailure(error: unknown): string {
  const { name = '', message = '' } = (error ?? {}) as Partial<Error>;
  if (/quota|no.?space/i.test(`${name} ${message}`)) return 'storage is full, so free some disk space';
  return `the browser's storage failed (${message || name || 'no reason given'})`;
}

function placeIn(store: UseStore, key: string): Place {
  return { read: () => get(key, store), write: (value) => set(key, value, store), remove: () => del(key, store) };
}

/** By default a transaction completes before the disk has its data, and a power cut could then undo it. */
function durableStore(database: string): UseStore {
  const store = createStore(database, 'records');
  return (mode, callback) =>
    store('readonly', ({ name, transaction }) =>
      callback(transaction.db.transaction(name, mode, { durability: 'strict' }).objectStore(name)),
    );
}
