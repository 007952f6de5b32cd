<script lang="ts">
  import Card from '../../components/Card.svelte';
  import PhraseWords from '../../components/PhraseWords.svelte';
  import SafeText from '../../components/SafeText.svelte';
  import { host } from '../../host.svelte.ts';
  import Export from './Export.svelte';

  const { key }: { key: string } = $props();
</script>

<Export
  title="Recovery phrase"
  warning="Anyone who sees these words can take everything in their accounts. No site or support person ever needs them."
  fetch={(password) => host.exportPhrase(key, password)}
>
  {#snippet children({ phrase, passphrase })}
    <PhraseWords {phrase} />
    {#if passphrase}
      <Card title="Passphrase">
        <p class="mono">“<SafeText text={passphrase} />”</p>
        <p class="muted small">The words alone open other accounts. You need this too, without the quotation marks.</p>
      </Card>
    {/if}
  {/snippet}
</Export>
