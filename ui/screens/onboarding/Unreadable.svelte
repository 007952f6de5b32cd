<script lang="ts">
  import Notice from '../../components/Notice.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host } from '../../host.svelte.ts';
  import { goInTab } from '../../route.svelte.ts';

  const { cause, message }: { cause: string; message: string } = $props();
</script>

<Screen name="unreadable" title="Your wallet cannot be opened">
  <Notice level="danger" alert>{message}</Notice>
  <p class="muted">Nothing has been changed or deleted.</p>
  {#snippet footer()}
    <!-- Locking starts a new Worker, which reads the vault again. -->
    <button type="button" class="primary" onclick={() => host.lock()}>Try again</button>
    {#if cause === 'damaged'}<button type="button" onclick={() => goInTab('replace')}>
        Start again from your phrase
      </button>{/if}
  {/snippet}
</Screen>
