export { type CurveName, type DerivedKey, deriveKey } from './keys/derive.ts';
export { deriveExtendedKey, type ExtendedKey, parseExtendedKey, toXprv, toXpub } from './keys/extended-key.ts';
export {
  checkPhrase,
  entropyToPhrase,
  generatePhrase,
  normalizePhrase,
  type PhraseCheck,
  phraseToEntropy,
} from './keys/phrase.ts';
export { scrypt, type ScryptOptions } from './keys/scrypt.ts';
export { phraseToSeed } from './keys/seed.ts';
