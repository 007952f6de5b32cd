import { createContext, runInContext } from 'node:vm';
import { sha512 } from 'js-sha512';
import JSBI from 'jsbi';
import { parseAst } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { createEd25519 } from '../src/create-ed25519.ts';
import * as native from '../src/ed25519.ts';
import { fromHex, toHex } from '../src/encoding.ts';
import { bundle } from './bundle.ts';
import { honestSignature, shiftS, signWithTorsion, smallOrderPoints } from './ed25519-cases.ts';
import { describeVectors } from './vectors.ts';

function countBigIntLiterals(code) {
  let count = 0;
  JSON.stringify(parseAst(code), (_, value) => (typeof value === 'bigint' ? ++count : value));
  return count;
}

describe('on JSBI and js-sha512, in a realm without BigInt', () => {
  const realm = createContext({ crypto });
  let code, ed25519, integer;

  beforeAll(async () => {
    code = await bundle(`
      import JSBI from 'jsbi/dist/jsbi.mjs';
      import { sha512 } from 'js-sha512';
      import { createEd25519 } from '../src/create-ed25519.ts';
      export const integer = JSBI.BigInt;
      export const ed25519 = createEd25519({ integers: JSBI, sha512: sha512.array });
    `);
    runInContext(
      'delete globalThis.BigInt; delete DataView.prototype.getBigUint64; globalThis.self = globalThis;',
      realm,
    );
    // Reading a global of a sandbox is slow, and JSBI reads these two in every operation.
    runInContext(`((Math, Object) => { ${code}; self.bundled = bundled; })(Math, Object)`, realm);
    ({ ed25519, integer } = realm.bundled);
  });

  test('the bundle has no BigInt literal, and the realm no BigInt', () => {
    expect(countBigIntLiterals('f(1n)')).toBe(1);
    expect(countBigIntLiterals(code)).toBe(0);
    expect(runInContext('typeof BigInt', realm)).toBe('undefined');
  });

  for (const file of ['ed25519-rfc8032.json', 'ed25519-sign-input.json']) {
    describeVectors(file, (vectors) => {
      test('signs each, and verifies them as a batch', () => {
        const batch = vectors.map((vector) => {
          const message = fromHex(vector.message);
          const signature = ed25519.sign(message, fromHex(vector.secretKey));
          expect(toHex(signature)).toBe(vector.signature);
          return { signature, message, publicKey: fromHex(vector.publicKey) };
        });
        expect(toHex(ed25519.getPublicKey(fromHex(vectors[0].secretKey)))).toBe(vectors[0].publicKey);
        expect(ed25519.verifyBatch(batch)).toBe(true);
      });
    });
  }

  describeVectors('ristretto255-rfc9496.json', ({ multiples, invalid, fromUniformBytes }) => {
    test('multiplies, decodes and maps', () => {
      const { Point } = ed25519.ristretto255;
      const decoded = Point.fromBytes(fromHex(multiples[1]));
      for (const [i, encoding] of multiples.entries())
        expect(toHex(decoded.multiply(integer(i)).toBytes())).toBe(encoding);
      for (const { encoding } of invalid) expect(() => Point.fromBytes(fromHex(encoding))).toThrow('canonical');
      for (const { input, output } of fromUniformBytes)
        expect(toHex(Point.fromUniformBytes(fromHex(input)).toBytes())).toBe(output);
    });
  });

  test('verifies single signatures', () => {
    const holds = ({ signature, message, publicKey }) => ed25519.verify(signature, message, publicKey);
    const valid = [
      ...[1, 2, 3].map(honestSignature),
      signWithTorsion(Uint8Array.of(1), smallOrderPoints[1], smallOrderPoints[3]),
    ];
    for (const signed of valid) expect([holds(signed), holds(shiftS(signed, 1n))]).toEqual([true, false]);
  });
});

test('offers all that the native instance does, and takes its table', async () => {
  const ed25519 = createEd25519({ integers: JSBI, sha512: sha512.arrayBuffer });
  expect(Object.keys(ed25519).sort()).toEqual([...Object.keys(native), 'ristretto255'].sort());
  await ed25519.importTable(native.exportTable());
  const seed = ed25519.randomSecretKey();
  expect(ed25519.sign(seed, seed)).toEqual(native.sign(seed, seed));
  expect(() => ed25519.Point.BASE.multiply(1n)).toThrow(/^scalar/);
});

test('names what is wrong with its options', () => {
  expect(() => createEd25519({ integers: BigInt, sha512: sha512.array })).toThrow(/^integers/);
  expect(() => createEd25519({ integers: JSBI })).toThrow(/^sha512/);
  for (const wrong of [sha512, async () => new Uint8Array(64), () => new Uint8Array(32)]) {
    expect(() => createEd25519({ integers: JSBI, sha512: wrong }).getPublicKey(new Uint8Array(32))).toThrow(
      'must return 64 bytes',
    );
  }
});
