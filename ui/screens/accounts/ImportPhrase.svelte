<script lang="ts">
  import PhraseFields from '../../components/PhraseFields.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host } from '../../host.svelte.ts';
  import { goBack, goHome } from '../../route.svelte.ts';
  import { createTask } from '../../task.svelte.ts';

  const task = createTask();
  let phrase: PhraseFields;

  const add = (): Promise<void> => host.addPhrase(phrase.read()).then(() => goHome());
</script>

<Screen name="import-phrase" title="Import a phrase" onback={goBack} {task} onsubmit={add} submitLabel="Import">
  <PhraseFields bind:this={phrase} />
  <p class="muted small">
    If the address is not the one that you expect, choose another derivation path under Add account.
  </p>
</Screen>
