/** A plain message, which every family signs and shows in the same way. */
import { equalBytes, toHex } from '../../crypto-core/src/encoding.ts';
import type { Hex } from '../../worker/payloads.ts';
import type { Signable } from './ask-to-sign.ts';

export const MAX_MESSAGE_BYTES = 2 ** 19;

export interface MessageContent extends Signable<{ kind: 'message'; bytes: Hex }> {
  /** The bytes read as UTF-8, with U+FFFD for whatever is not. */
  readonly text: string;
  /** Whether that reading is the one to show first. */
  readonly isText: boolean;
}

export function readMessage(message: Uint8Array): MessageContent {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(message);
  // Small numbers are valid UTF-8 too, but mostly control characters.
  const controls = text.length - text.replace(/[^\P{Cc}\t\n\r]/gu, '').length;
  const isText = equalBytes(new TextEncoder().encode(text), message) && controls * 2 <= text.length;
  return { payload: { kind: 'message', bytes: `0x${toHex(message)}` }, text, isText };
}
