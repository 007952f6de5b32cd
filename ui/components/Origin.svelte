<!-- Who is asking, as the browser names it. A name with other alphabets stays in punycode, and is marked. -->
<script lang="ts">
  import Icon from './Icon.svelte';

  const { origin }: { origin: string } = $props();
  const { protocol, host } = $derived(new URL(origin));
</script>

<div class="grow">
  <p class="line">
    <Icon name="globe" size={16} /><span><span class="muted">{protocol}//</span><strong>{host}</strong></span>
  </p>
  {#if /(^|\.)xn--/.test(host)}
    <p class="mark small">Look-alike risk: this name uses characters that can imitate another site’s (punycode).</p>
  {/if}
</div>

<style>
  .mark {
    color: var(--danger);
    font-weight: 600;
  }
</style>
