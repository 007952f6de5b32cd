import { afterEach, expect, test, vi } from 'vitest';
import { installEthereum } from './ethereum.ts';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['read-only', { value: 'theirs' }],
  ['a getter whose setter throws', { get: () => 'theirs', set: () => expect.unreachable() }],
])('where another wallet has made window.ethereum %s, EIP-6963 still announces', (_, descriptor) => {
  const page = Object.defineProperty(new EventTarget(), 'ethereum', descriptor);
  vi.stubGlobal('window', page);
  const names = [];
  page.addEventListener('eip6963:announceProvider', ({ detail }) => names.push(detail.info.name));
  installEthereum();
  page.dispatchEvent(new Event('eip6963:requestProvider'));
  expect([page.ethereum, names]).toEqual(['theirs', ['Hedgerow', 'Hedgerow']]);
});
