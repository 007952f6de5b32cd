import { bytesToBigInt, concatBytes } from '../../../crypto-core/src/bytes.ts';
import { fromPrefixedHex } from '../../bytes.ts';
import type { RawSignature } from '../../curves.ts';
import type { AccessList, EthereumTransaction } from '../../payloads.ts';
import { encodeRlp, rlpInteger, type RlpItem } from './rlp.ts';

/** Without a signature, the bytes whose hash is signed; with one, the bytes to broadcast. */
export function encodeTransaction(transaction: EthereumTransaction, signature?: RawSignature): Uint8Array {
  const chainId = counter('chainId', transaction.chainId, 1);
  const nonce = counter('nonce', transaction.nonce, 0);
  const call = [
    quantity('gas', transaction.gas),
    transaction.to === null ? new Uint8Array() : fromPrefixedHex('to', transaction.to, 20),
    quantity('value', transaction.value),
    fromPrefixedHex('data', transaction.data),
  ];

  // EIP-2718: type ‖ rlp(fields), ending in the parity of y, r and s once signed.
  function typed(type: number, fees: readonly RlpItem[], accessList: AccessList): Uint8Array {
    const end = signature ? signatureFields(signature, 0n) : [];
    const fields = [chainId, nonce, ...fees, ...call, accessListField(accessList), ...end];
    return concatBytes(Uint8Array.of(type), encodeRlp(fields));
  }

  switch (transaction.type) {
    case 'legacy': {
      // EIP-155: (chainId, 0, 0) is signed in the signature's place, and v = 2·chainId + 35 + parity.
      const end = signature
        ? signatureFields(signature, 2n * BigInt(transaction.chainId) + 35n)
        : [chainId, rlpInteger(0n), rlpInteger(0n)];
      return encodeRlp([nonce, quantity('gasPrice', transaction.gasPrice), ...call, ...end]);
    }
    case 'eip2930':
      return typed(1, [quantity('gasPrice', transaction.gasPrice)], transaction.accessList);
    case 'eip1559': {
      const tip = quantity('maxPriorityFeePerGas', transaction.maxPriorityFeePerGas);
      return typed(2, [tip, quantity('maxFeePerGas', transaction.maxFeePerGas)], transaction.accessList);
    }
    default:
      throw new Error('type must be legacy, eip2930 or eip1559.');
  }
}

function signatureFields({ signature, recovery }: RawSignature, offset: bigint): RlpItem[] {
  const r = bytesToBigInt(signature.subarray(0, 32));
  const s = bytesToBigInt(signature.subarray(32));
  return [offset + BigInt(recovery), r, s].map(rlpInteger);
}

function accessListField(accessList: AccessList): RlpItem {
  return accessList.map(({ address, storageKeys }) => [
    fromPrefixedHex('An address in accessList', address, 20),
    storageKeys.map((key) => fromPrefixedHex('A storage key in accessList', key, 32)),
  ]);
}

function quantity(name: string, value: bigint): Uint8Array {
  if (typeof value !== 'bigint' || BigInt.asUintN(256, value) !== value) {
    throw new Error(`${name} must be an integer from 0 to 2^256 - 1.`);
  }
  return rlpInteger(value);
}

function counter(name: string, value: number, least: number): Uint8Array {
  if (!Number.isSafeInteger(value) || value < least) {
    throw new Error(`${name} must be an integer from ${least} to 2^53 - 1.`);
  }
  return rlpInteger(BigInt(value));
}
