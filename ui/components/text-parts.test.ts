import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textParts } from './text-parts.ts';

test('a screenful of blank lines becomes a count, and a paragraph break stays', () => {
  expect(textParts(`Hello${'\n \t'.repeat(80)}\r\nPay me`)).toEqual([['Hello', 80, 'Pay me']]);
  expect(textParts('a\n\nb\n\n\nc')).toEqual([['a\n\nb\n\n\nc']]);
  expect(textParts('\n\n\n\nend')).toEqual([[4, 'end']]);
});

test('a long text is cut into parts, between characters', () => {
  const text = `a${'🌳'.repeat(9000)}`;
  const parts = textParts(text).flat();
  expect(parts).toHaveLength(3);
  expect(parts.every((part) => part.isWellFormed())).toBe(true);
  expect(parts.join('')).toBe(text);
});

test('nothing but white space is ever left out', () => {
  const piece = fc.constantFrom('\n', '\n\n\n\n', '\r\n', ' ', '\u200b', 'word', 'x'.repeat(1500));
  const ink = (text) => text.replace(/[ \r\n]/g, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const shown = textParts(pieces.join(''))
        .flat()
        .filter((block) => typeof block === 'string');
      expect(ink(shown.join(''))).toBe(ink(pieces.join('')));
    }),
    { seed: 1 },
  );
});
