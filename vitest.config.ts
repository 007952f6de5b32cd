import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{crypto-core,worker,extension,ui}/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
