<script lang="ts">
  import type { TokenInfo } from '../../../../extension/host/ethereum/token-info.ts';
  import Field from '../../../components/Field.svelte';

  const { info, limit }: { info?: TokenInfo; limit(amount: string): Promise<void> } = $props();
  const unit = $derived(typeof info?.decimals === 'number' ? (info.symbol ?? 'tokens') : 'raw units');
  let amount = $state('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void limit(amount);
  }
</script>

<details>
  <summary>Change the limit</summary>
  <form onsubmit={submit}>
    <Field label="Limit in {unit}" inputmode="decimal" bind:value={amount}><button>Set</button></Field>
  </form>
</details>

<style>
  summary {
    color: var(--accent);
    font-weight: 600;
  }
</style>
