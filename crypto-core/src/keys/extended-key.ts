// BIP-32's xprv and xpub texts, on secp256k1:
//
//   base58(version (4) ‖ depth (1) ‖ parent's fingerprint (4) ‖ index (4) ‖ chain code (32) ‖ key (33) ‖ checksum (4))
import { bigIntToBytes, bytesToBigInt, concatBytes, equalBytes, requireBytes, requireInteger } from '../bytes.ts';
import { fromBase58, toBase58 } from '../encoding/base58.ts';
import { ripemd160 } from '../hashes/ripemd160.ts';
import { sha256 } from '../hashes/sha256.ts';
import { getPublicKey, isValidSecretKey, Point } from '../secp256k1.ts';
import { deriveChild, deriveKey, parsePath } from './derive.ts';

export interface ExtendedKey {
  depth: number;
  parentFingerprint: Uint8Array;
  index: number;
  chainCode: Uint8Array;
  publicKey: Uint8Array;
  /** Absent in a key that was read from an xpub. */
  secretKey?: Uint8Array;
}

const XPRV = 0x0488ade4n;
const XPUB = 0x0488b21en;

/** Like `deriveKey` on secp256k1, with the key's place in the tree. */
export function deriveExtendedKey(seed: Uint8Array, path: string): Required<ExtendedKey> {
  const indexes = parsePath(path);
  let parent;
  let key = deriveKey('secp256k1', seed, 'm');
  for (const index of indexes) [parent, key] = [key, deriveChild('secp256k1', key, index)];
  return {
    depth: indexes.length,
    parentFingerprint: parent ? ripemd160(sha256(getPublicKey(parent.secretKey))).slice(0, 4) : new Uint8Array(4),
    index: indexes.at(-1) ?? 0,
    publicKey: getPublicKey(key.secretKey),
    ...key,
  };
}

export function toXprv(key: ExtendedKey): string {
  requireBytes('key.secretKey', key.secretKey, 32);
  return serialize(XPRV, key, concatBytes(Uint8Array.of(0), key.secretKey));
}

export function toXpub(key: ExtendedKey): string {
  requireBytes('key.publicKey', key.publicKey, 33);
  return serialize(XPUB, key, key.publicKey);
}

function serialize(version: bigint, key: ExtendedKey, keyBytes: Uint8Array): string {
  requireInteger('key.depth', key.depth, 0, 255);
  requireBytes('key.parentFingerprint', key.parentFingerprint, 4);
  requireInteger('key.index', key.index, 0, 2 ** 32 - 1);
  requireBytes('key.chainCode', key.chainCode, 32);
  const place = concatBytes(Uint8Array.of(key.depth), key.parentFingerprint, bigIntToBytes(BigInt(key.index), 4));
  const body = concatBytes(bigIntToBytes(version, 4), place, key.chainCode, keyBytes);
  return toBase58(concatBytes(body, checksum(body)));
}

/** Reads an xprv or an xpub, and refuses any that no derivation could have given. */
export function parseExtendedKey(text: string): ExtendedKey {
  const bytes = fromBase58(text);
  requireBytes('extended key', bytes, 82);
  if (!equalBytes(checksum(bytes.slice(0, 78)), bytes.slice(78))) throw new Error('extended key has a wrong checksum');
  const node = {
    depth: bytes[4],
    parentFingerprint: bytes.slice(5, 9),
    index: Number(bytesToBigInt(bytes.slice(9, 13))),
    chainCode: bytes.slice(13, 45),
  };
  if (node.depth === 0 && bytes.slice(5, 13).some((byte) => byte !== 0)) {
    throw new Error('extended key has depth 0, yet a parent or an index');
  }
  const version = bytesToBigInt(bytes.slice(0, 4));
  if (version === XPUB) return { ...node, publicKey: requirePoint(bytes.slice(45, 78)) };
  if (version !== XPRV) throw new Error('extended key is neither an xprv nor an xpub');
  const secretKey = bytes.slice(46, 78);
  if (bytes[45] !== 0 || !isValidSecretKey(secretKey)) throw new Error('extended key holds an invalid secret key');
  return { ...node, publicKey: getPublicKey(secretKey), secretKey };
}

function requirePoint(publicKey: Uint8Array): Uint8Array {
  try {
    Point.fromBytes(publicKey);
  } catch (cause) {
    throw new Error('extended key holds an invalid public key', { cause });
  }
  return publicKey;
}

function checksum(body: Uint8Array): Uint8Array {
  return sha256(sha256(body)).slice(0, 4);
}
