export { concatBytes, equalBytes } from './bytes.ts';
export { fromHex, toHex } from './encoding/hex.ts';
