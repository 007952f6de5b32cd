<!-- The warning before a restore over a wallet that cannot be opened. -->
<script lang="ts">
  import Notice from '../../components/Notice.svelte';
  import Screen from '../../components/Screen.svelte';
  import { goBack } from '../../route.svelte.ts';
  import Restore from './Restore.svelte';

  let understood = $state(false);
  let warned = $state(false);
</script>

{#if warned}
  <Restore replace />
{:else}
  <Screen name="replace" title="Start again from your phrase" onback={goBack}>
    <p>Nobody can recover your password. Your recovery phrase brings back its own accounts, under a new password.</p>
    <Notice level="danger">
      This replaces the wallet on this device. Imported keys and other phrases do not come back unless you have your own
      copies of them.
    </Notice>
    <p class="muted">The old wallet is archived on this device, still encrypted with the old password.</p>
    <label class="check">
      <input type="checkbox" bind:checked={understood} /> I have my recovery phrase, and I understand what will not come back
    </label>
    {#snippet footer()}
      <button type="button" class="primary danger" disabled={!understood} onclick={() => (warned = true)}>
        Continue
      </button>
    {/snippet}
  </Screen>
{/if}
