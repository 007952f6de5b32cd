import { bigIntToBytes, concatBytes, joinBytes } from '../../../crypto-core/src/bytes.ts';

export type RlpItem = Uint8Array | readonly RlpItem[];

const STRING = 0x80;
const LIST = 0xc0;
const LONGEST_SHORT_FORM = 55;

/** Recursive Length Prefix (Yellow Paper, appendix B). */
export function encodeRlp(item: RlpItem): Uint8Array {
  if (!(item instanceof Uint8Array)) return withLength(LIST, joinBytes(item.map(encodeRlp)));
  return item.length === 1 && item[0] < STRING ? item : withLength(STRING, item);
}

/** An unsigned integer as RLP takes it: big-endian with no leading zero, so that 0 has no bytes. */
export function rlpInteger(value: bigint): Uint8Array {
  return bigIntToBytes(value, value === 0n ? 0 : Math.ceil(value.toString(16).length / 2));
}

function withLength(kind: number, body: Uint8Array): Uint8Array {
  if (body.length <= LONGEST_SHORT_FORM) return concatBytes(Uint8Array.of(kind + body.length), body);
  const length = rlpInteger(BigInt(body.length));
  return concatBytes(Uint8Array.of(kind + LONGEST_SHORT_FORM + length.length), length, body);
}
