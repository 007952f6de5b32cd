<script lang="ts">
  import CopyButton from './CopyButton.svelte';
  import Row from './Row.svelte';

  const { digest, label = 'Digest to be signed' }: { digest: string; label?: string } = $props();
</script>

<Row {label} stacked>
  <span class="line">
    <span class="mono grow" data-digest>{digest}</span><CopyButton text={digest} label="Copy digest" />
  </span>
</Row>
