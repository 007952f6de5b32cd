/** Cuts a run of `from`-bit values into `to`-bit values, high bits first. Zero bits fill up the last one. */
export function regroupBits(values: Iterable<number>, from: number, to: number): number[] {
  const groups: number[] = [];
  const mask = (1 << to) - 1;
  let buffer = 0;
  let held = 0;
  for (const value of values) {
    buffer = (buffer << from) | value;
    for (held += from; held >= to; held -= to) groups.push((buffer >> (held - to)) & mask);
  }
  if (held > 0) groups.push((buffer << (to - held)) & mask);
  return groups;
}

/** The bytes that `digits` of `width` bits spell. What is left over must be zero, and less than one digit. */
export function digitsToBytes(format: string, digits: number[], width: number): Uint8Array<ArrayBuffer> {
  const spareBits = (digits.length * width) % 8;
  const bytes = regroupBits(digits, width, 8);
  if (spareBits >= width || (spareBits > 0 && bytes.pop() !== 0)) {
    throw new Error(`${format} text has stray bits after its last byte`);
  }
  return Uint8Array.from(bytes);
}

/** The place in `alphabet` of each character of `text` from `start` on. */
export function readDigits(format: string, alphabet: string, text: string, start: number = 0): number[] {
  const digits: number[] = [];
  for (let i = start; i < text.length; i++) {
    const digit = alphabet.indexOf(text[i]);
    if (digit < 0) throw new Error(`${format} text has an invalid character at position ${i + 1}`);
    digits.push(digit);
  }
  return digits;
}

export function writeDigits(alphabet: string, digits: number[]): string {
  return digits.map((digit) => alphabet[digit]).join('');
}
