// @noble/secp256k1, with the hashes that its synchronous functions ask their caller for.

import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import * as smallNoble from '@noble/secp256k1';

smallNoble.hashes.sha256 = sha256;
smallNoble.hashes.hmacSha256 = (key, message) => hmac(sha256, key, message);

export { smallNoble };
