/** Web3 Secret Storage, version 3: the keystore files of geth, ethers, Foundry and others. */
import { concatBytes, equalBytes, randomBytes } from '../../../crypto-core/src/bytes.ts';
import { fromHex, toHex } from '../../../crypto-core/src/encoding.ts';
import { keccak256, pbkdf2, sha256 } from '../../../crypto-core/src/hashes.ts';
import { scrypt } from '../../../crypto-core/src/keys.ts';
import { utf8 } from '../../bytes.ts';
import { readPbkdf2Iterations, readScryptCost, SCRYPT_COST, type OnProgress } from '../../stretching.ts';

const MAX_CHARACTERS = 100_000;
/** The cipher takes the first 16 derived bytes and the MAC the next 16. A longer `dklen` changes neither. */
const DERIVED_LENGTH = 32;

type Bytes = Uint8Array<ArrayBuffer>;

export interface Keystore {
  /** The address that the file claims, in lower case with `0x`. The MAC does not cover it. */
  readonly address?: string;
  readonly iv: Bytes;
  readonly ciphertext: Bytes;
  readonly mac: Bytes;
  stretch(password: Uint8Array, onProgress: OnProgress): Bytes;
}

/** Checks everything that can be checked without the password, so that a bad file is refused at once. */
export function parseKeystore(json: string): Keystore {
  const file = parseJson(json);
  if (field(file, 'encseed') !== undefined) {
    throw new Error('This is a presale wallet. Convert it to a version 3 keystore first, as geth can.');
  }
  if (field(file, 'version') !== 3 && field(file, 'version') !== '3') {
    throw new Error('This is not a version 3 keystore: its "version" is missing or is not 3.');
  }
  const section = field(file, 'crypto');
  if (section === undefined) throw new Error('The keystore has no "crypto" section.');
  if (nameField(section, 'cipher') !== 'aes-128-ctr') throw new Error('The keystore\'s "cipher" must be aes-128-ctr.');
  return {
    address: field(file, 'address') ? `0x${toHex(hexField(file, 'address', 20, 20))}` : undefined,
    iv: hexField(field(section, 'cipherparams'), 'iv', 16, 16),
    // Early versions of geth dropped a key's leading zero bytes.
    ciphertext: hexField(section, 'ciphertext', 28, 32),
    mac: hexField(section, 'mac', 32, 32),
    stretch: parseKdf(nameField(section, 'kdf'), field(section, 'kdfparams')),
  };
}

export async function decryptKeystore(keystore: Keystore, password: string, onProgress: OnProgress): Promise<Bytes> {
  // geth takes a password as it is typed; ethers normalises it first.
  for (const spelling of new Set([password, password.normalize('NFKC')])) {
    const derived = keystore.stretch(utf8(spelling), onProgress);
    if (!equalBytes(macOf(derived, keystore.ciphertext), keystore.mac)) continue;
    const key = await aesCtr(derived, keystore.iv, keystore.ciphertext);
    return concatBytes(new Uint8Array(32 - key.length), key);
  }
  throw new Error('Wrong password for this keystore.');
}

export async function encryptKeystore(
  secretKey: Bytes,
  address: string,
  password: string,
  onProgress: OnProgress,
): Promise<string> {
  // Hashed with the key, so that not even a stuck random source gives two keys the same keystream.
  const salt = sha256(concatBytes(randomBytes(32), secretKey));
  const iv = randomBytes(16);
  const { N, r, p } = SCRYPT_COST;
  const derived = scrypt(utf8(password.normalize('NFKC')), salt, { N, r, p, length: DERIVED_LENGTH, onProgress });
  const ciphertext = await aesCtr(derived, iv, secretKey);
  return JSON.stringify({
    version: 3,
    id: crypto.randomUUID(),
    address: address.slice(2).toLowerCase(),
    crypto: {
      cipher: 'aes-128-ctr',
      cipherparams: { iv: toHex(iv) },
      ciphertext: toHex(ciphertext),
      kdf: 'scrypt',
      kdfparams: { dklen: DERIVED_LENGTH, n: N, r, p, salt: toHex(salt) },
      mac: toHex(macOf(derived, ciphertext)),
    },
  });
}

function parseKdf(kdf: string | undefined, params: unknown): Keystore['stretch'] {
  if (kdf !== 'scrypt' && kdf !== 'pbkdf2') throw new Error('The keystore\'s "kdf" must be scrypt or pbkdf2.');
  const salt = hexField(params, 'salt', 0, 1024);
  const length = DERIVED_LENGTH;
  if (!(numberField(params, 'dklen') >= length)) throw new Error(`The keystore's "dklen" must be at least ${length}.`);
  if (kdf === 'scrypt') {
    const cost = readScryptCost(numberField(params, 'n'), numberField(params, 'r'), numberField(params, 'p'));
    return (password, onProgress) => scrypt(password, salt, { ...cost, length, onProgress });
  }
  if (nameField(params, 'prf') !== 'hmac-sha256') throw new Error('The keystore\'s "prf" must be hmac-sha256.');
  const iterations = readPbkdf2Iterations(numberField(params, 'c'));
  return (password, onProgress) => pbkdf2(sha256, password, salt, { iterations, length, onProgress });
}

function macOf(derived: Bytes, ciphertext: Bytes): Uint8Array {
  return keccak256(concatBytes(derived.subarray(16, 32), ciphertext));
}

/** Encrypts and decrypts alike. The whole 128-bit block is the counter. */
async function aesCtr(derived: Bytes, counter: Bytes, data: Bytes): Promise<Bytes> {
  const key = await crypto.subtle.importKey('raw', derived.subarray(0, 16), 'AES-CTR', false, ['encrypt']);
  return new Uint8Array(await crypto.subtle.encrypt({ name: 'AES-CTR', counter, length: 128 }, key, data));
}

function parseJson(json: string): unknown {
  if (json.length > MAX_CHARACTERS) throw new Error(`A keystore has at most ${MAX_CHARACTERS} characters.`);
  try {
    return JSON.parse(json.trim());
  } catch {
    // The parser's own message quotes the text, which could be a key given here by mistake.
    throw new Error('This is not a keystore: it is not valid JSON in UTF-8.');
  }
}

/** Tools differ in the case of names: `crypto` or `Crypto`, `n` or `N`. */
function field(parent: unknown, name: string): unknown {
  if (typeof parent !== 'object' || parent === null) return undefined;
  return Object.entries(parent).find(([key]) => key.toLowerCase() === name)?.[1];
}

function nameField(parent: unknown, name: string): string | undefined {
  const value = field(parent, name);
  return typeof value === 'string' ? value.toLowerCase() : undefined;
}

function numberField(parent: unknown, name: string): number {
  const value = field(parent, name);
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN;
}

function hexField(parent: unknown, name: string, min: number, max: number): Bytes {
  const digits = nameField(parent, name)?.replace(/^0x/, '');
  if (digits === undefined || !/^([0-9a-f]{2})*$/.test(digits) || digits.length < 2 * min || digits.length > 2 * max) {
    throw new Error(`The keystore's "${name}" must be ${min === max ? max : `${min} to ${max}`} bytes in hex.`);
  }
  return fromHex(digits);
}
