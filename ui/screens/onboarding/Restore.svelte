<script lang="ts">
  import NewPassword from '../../components/NewPassword.svelte';
  import PhraseFields from '../../components/PhraseFields.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host } from '../../host.svelte.ts';
  import { goBack } from '../../route.svelte.ts';
  import { createTask } from '../../task.svelte.ts';

  const { replace }: { replace: boolean } = $props();
  const task = createTask();
  let phrase: PhraseFields;
  let password: NewPassword;

  const restore = (): Promise<void> => host.create(phrase.read(), password.read(), replace);
</script>

<Screen name="restore" title="Restore a wallet" onback={goBack} {task} onsubmit={restore} submitLabel="Restore wallet">
  <PhraseFields bind:this={phrase} />
  <NewPassword bind:this={password} />
</Screen>
