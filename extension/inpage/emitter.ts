export type Listener = (value: never) => void;

export interface Emitter {
  add(event: string, listener: Listener, once?: boolean): void;
  remove(event: string, listener: Listener): void;
  clear(event?: string): void;
  emit(event: string, value: unknown): void;
}

/** Events in the manner of Node's EventEmitter, which EIP-1193 asks for. A listener that throws stops no other. */
export function createEmitter(): Emitter {
  let entries: { event: string; listener: Listener; once: boolean }[] = [];
  return {
    add(event, listener, once = false) {
      entries = [...entries, { event, listener, once }];
    },
    remove(event, listener) {
      const last = entries.findLast((entry) => entry.event === event && entry.listener === listener);
      entries = entries.filter((entry) => entry !== last);
    },
    clear(event) {
      entries = event === undefined ? [] : entries.filter((entry) => entry.event !== event);
    },
    emit(event, value) {
      const called = entries.filter((entry) => entry.event === event);
      entries = entries.filter((entry) => entry.event !== event || !entry.once);
      for (const { listener } of called) {
        try {
          listener(value as never);
        } catch (error) {
          reportError(error);
        }
      }
    },
  };
}
