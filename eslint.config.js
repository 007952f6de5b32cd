import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const tests = ['**/*.test.ts', '**/test/**', 'e2e/specs/**'];

/** Imports run one way: ui -> extension -> worker -> crypto-core. */
const boundary = (files, ...patterns) => ({
  files,
  ignores: tests,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], 'no-console': 'error' },
});
const notFrom = (...folders) => ({
  regex: `(^|/)\\.\\./(${folders.join('|')})/`,
  message: 'Imports run one way: ui -> extension -> worker -> crypto-core.',
});
const keysStayInTheWorker = [
  {
    regex: '\\.\\./worker/(?!constants\\.ts$)',
    allowTypeImports: true,
    message: 'Take only types and constants from the Worker.',
  },
  {
    regex: '\\.\\./crypto-core/(?!src/(hashes|encoding|keys/phrase|secp256k1)\\.ts$)',
    allowTypeImports: true,
    message: 'Outside the Worker, use only the parts of crypto-core that take no secret key.',
  },
  {
    regex: '\\.\\./crypto-core/src/secp256k1\\.ts$',
    allowImportNames: ['verify', 'recoverPublicKey'],
    message: 'Only the Worker signs.',
  },
  { regex: '^(@noble/|elliptic|viem/accounts)', message: 'Only crypto-core signs.' },
];

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.webextensions } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { files: ['**/*.ts'], ignores: tests, rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' } },
  boundary(['crypto-core/src/**'], notFrom('worker', 'extension', 'ui', 'e2e', 'test', 'bench'), {
    regex: '^[^.]',
    message: 'crypto-core has no dependencies.',
  }),
  boundary(['worker/**'], notFrom('extension', 'ui', 'e2e'), {
    regex: '^(?!\\.|comlink$|idb-keyval$)',
    message: 'The Worker depends on crypto-core, comlink and idb-keyval alone.',
  }),
  boundary(['extension/**'], notFrom('ui', 'e2e'), ...keysStayInTheWorker),
  boundary(['ui/**'], notFrom('e2e'), ...keysStayInTheWorker),
);
