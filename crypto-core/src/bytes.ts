// Byte strings, and their conversion to integers. This file holds no BigInt literal and touches BigInt only inside
// the two conversions, so that platforms without BigInt can load it.

/** Throws unless `value` is a Uint8Array, of `length` bytes if that is given. The error never shows the value. */
export function requireBytes(name: string, value: unknown, length?: number): asserts value is Uint8Array {
  if (!isBytes(value)) throw new TypeError(`${name} must be a Uint8Array`);
  if (length !== undefined && value.length !== length) {
    throw new RangeError(`${name} must be ${length} bytes, not ${value.length}`);
  }
}

/** Whether `value` is a Uint8Array. One from another realm (a frame, a test sandbox) counts. */
export function isBytes(value: unknown): value is Uint8Array {
  if (value instanceof Uint8Array) return true;
  return ArrayBuffer.isView(value) && Object.prototype.toString.call(value) === '[object Uint8Array]';
}

/** Throws unless `value` is a whole number from `min` to `max`. */
export function requireInteger(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${name} must be an integer from ${min} to ${max}`);
  }
}

/**
 * Throws unless `options` is an object with at most the key `name`. Other libraries take `false` or `{ prehash }` in
 * the same place, and to ignore those would quietly give another key, signature or verdict than the caller asked for.
 */
export function requireOnlyOption<Options extends object>(options: Options, name: keyof Options & string): void {
  if (typeof options !== 'object' || options === null || Object.keys(options).some((key) => key !== name)) {
    throw new TypeError(`options must be an object with no key other than ${name}`);
  }
}

export function concatBytes(...parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  return joinBytes(parts);
}

/** `concatBytes` for a list that may be too long to spread into arguments. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  let length = 0;
  for (const part of parts) {
    requireBytes('each part', part);
    length += part.length;
  }
  const joined = new Uint8Array(length);
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Compares every byte, wherever the first difference lies. Only the lengths affect the time. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  requireBytes('a', a);
  requireBytes('b', b);
  if (a.length !== b.length) return false;
  let difference = 0;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** Up to 65,536 bytes from the platform's secure source. */
export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  return crypto.getRandomValues(new Uint8Array(length));
}

const lent = /* @__PURE__ */ new Uint8Array(32);

/** 32 random bytes that the next call overwrites. Handing the platform a new array costs more than filling it. */
export function borrowRandomBytes(): Uint8Array {
  return crypto.getRandomValues(lent);
}

/** Bytes for a new secret, 16 or more. Refuses a source that is visibly stuck: one byte throughout, or a repeat. */
export function randomSecretBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = randomBytes(length);
  if (bytes.every((byte) => byte === bytes[0]) || equalBytes(bytes, randomBytes(length))) {
    throw new Error('The random source returns constant bytes, so no secret can be made safely on this device.');
  }
  return bytes;
}

/** Carries 64 bits at a time between bytes and BigInt. */
const word = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Reads a big-endian unsigned integer. */
export function bytesToBigInt(bytes: Uint8Array): bigint {
  const wordBits = BigInt(64);
  let value = BigInt(0);
  // The first word is padded with leading zeros.
  let filled = -bytes.length & 7;
  word.setFloat64(0, 0);
  for (let i = 0; i < bytes.length; i++) {
    word.setUint8(filled++, bytes[i]);
    if (filled === 8) {
      value = (value << wordBits) | word.getBigUint64(0);
      filled = 0;
    }
  }
  return value;
}

/** Writes an unsigned integer as exactly `length` big-endian bytes. Throws if it does not fit. */
export function bigIntToBytes(value: bigint, length: number): Uint8Array<ArrayBuffer> {
  if (BigInt.asUintN(8 * length, value) !== value) throw new RangeError(`value does not fit in ${length} bytes`);
  const wordBits = BigInt(64);
  const bytes = new Uint8Array(length);
  for (let end = length; end > 0; value >>= wordBits) {
    word.setBigUint64(0, value);
    for (let i = 7; i >= 0 && end > 0; i--) bytes[--end] = word.getUint8(i);
  }
  return bytes;
}
