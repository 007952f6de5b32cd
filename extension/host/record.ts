import { createStore, get, set } from 'idb-keyval';

/** A value in memory that is only ever what IndexedDB holds. */
export interface StoredRecord<T> {
  readonly value: T;
  /** Changes apply in order. If the write fails, the value stays as it was. */
  update(change: (value: T) => T): Promise<void>;
}

/** Opens a versioned record. One from a newer format is refused, and left as it is. */
export async function openRecord<T>(
  name: string,
  version: number,
  initial: T,
  changed: () => void,
): Promise<StoredRecord<T>> {
  const store = createStore('hedgerow-host', 'records');
  const stored = await get<{ version: number; value: T }>(name, store);
  if (stored && stored.version !== version) {
    throw new Error(`A newer Hedgerow saved your ${name}. Update Hedgerow to open this wallet; nothing was changed.`);
  }
  let value = stored ? stored.value : initial;
  let writes: Promise<unknown> = Promise.resolve();

  async function write(change: (value: T) => T): Promise<void> {
    const next = change(value);
    try {
      await set(name, { version, value: next }, store);
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === 'QuotaExceededError';
      const reason = full ? 'storage is full. Free some disk space and try again' : 'the browser refused the write';
      throw new Error(`Could not save your ${name}: ${reason}.`, { cause });
    }
    value = next;
    changed();
  }

  return {
    get value() {
      return value;
    },
    update(change) {
      const done = writes.then(() => write(change));
      writes = done.catch(() => undefined);
      return done;
    },
  };
}
