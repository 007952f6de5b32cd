<script lang="ts">
  import Card from '../../components/Card.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import { host } from '../../host.svelte.ts';
  import { accountById } from '../../selection.ts';
  import Export from './Export.svelte';

  const { key }: { key: string } = $props();
</script>

<Export
  title="Private key"
  warning="Anyone who sees this key can take everything in the account. No site or support person ever needs it."
  fetch={(password) => host.exportKey(key, password)}
>
  {#snippet children(secret)}
    <Card title={accountById(key)?.name}>
      <div class="line">
        <p class="mono grow" translate="no">{secret}</p>
        <CopyButton text={secret} label="Copy private key" />
      </div>
    </Card>
  {/snippet}
</Export>
