import { existsSync, readFileSync } from 'node:fs';
import { describe, test } from 'vitest';

const folder = new URL('../../../shared/vectors/', import.meta.url);

/**
 * Declares a suite over one public vector file. `suite` gets parsed JSON, or the text of any other file.
 * Without the vector folder the suite is skipped, except in CI, where its absence is a failure.
 */
export function describeVectors(file, suite) {
  describe(`vectors: ${file}`, () => {
    if (existsSync(folder)) {
      const text = readFileSync(new URL(file, folder), 'utf8');
      suite(file.endsWith('.json') ? JSON.parse(text) : text);
      return;
    }
    test.skipIf(!process.env.CI)('needs ../shared/vectors', () => {
      throw new Error('The vector folder ../shared/vectors is missing.');
    });
  });
}
