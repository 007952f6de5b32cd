export { concatBytes, equalBytes } from './bytes.ts';
export { fromHex, toHex } from './encoding/hex.ts';
export { fromBase58, toBase58 } from './encoding/base58.ts';
export { fromBase64, toBase64 } from './encoding/base64.ts';
export { fromBech32, toBech32 } from './encoding/bech32.ts';
