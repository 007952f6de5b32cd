<script lang="ts">
  import Icon from './Icon.svelte';

  const { text, label }: { text: string; label: string } = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<button type="button" class="quiet" aria-label={copied ? 'Copied' : label} title={label} onclick={copy}>
  <Icon name={copied ? 'check' : 'copy'} size={16} />
</button>
