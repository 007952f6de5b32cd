/** What the Worker signs. Payloads are plain data with bytes in hex, so that they can be frozen. */

export type Hex = `0x${string}`;

export type AccessList = readonly { readonly address: Hex; readonly storageKeys: readonly Hex[] }[];

export type EthereumPricing =
  | { readonly type: 'legacy'; readonly gasPrice: bigint }
  | { readonly type: 'eip2930'; readonly gasPrice: bigint; readonly accessList: AccessList }
  | {
      readonly type: 'eip1559';
      readonly maxFeePerGas: bigint;
      readonly maxPriorityFeePerGas: bigint;
      readonly accessList: AccessList;
    };

export type EthereumTransaction = EthereumPricing & {
  readonly chainId: number;
  readonly nonce: number;
  /** Null deploys a contract. */
  readonly to: Hex | null;
  readonly value: bigint;
  readonly data: Hex;
  readonly gas: bigint;
};

/** Integers are bigints; addresses and bytes are hex. */
export type TypedValue = bigint | boolean | string | readonly TypedValue[] | TypedStruct;

export interface TypedStruct {
  readonly [field: string]: TypedValue;
}

export interface TypedData {
  /** Always includes EIP712Domain. */
  readonly types: Readonly<Record<string, readonly { readonly name: string; readonly type: string }[]>>;
  readonly primaryType: string;
  readonly domain: TypedStruct;
  readonly message: TypedStruct;
}

export type EthereumPayload =
  | { readonly kind: 'transaction'; readonly transaction: EthereumTransaction }
  | { readonly kind: 'message'; readonly bytes: Hex }
  | { readonly kind: 'typed-data'; readonly typedData: TypedData };

/** For a transaction, `bytes` is its message: the part after the signatures. */
export interface SolanaPayload {
  readonly kind: 'transaction' | 'message';
  readonly bytes: Hex;
}

/** `bytes` is BCS TransactionData or the bare message; the Worker adds the intent. */
export interface SuiPayload {
  readonly kind: 'transaction' | 'message';
  readonly bytes: Hex;
}

export interface Payloads {
  ethereum: EthereumPayload;
  solana: SolanaPayload;
  sui: SuiPayload;
}

export type Family = keyof Payloads;
