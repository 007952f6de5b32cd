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
