<script lang="ts">
  import Field from '../../components/Field.svelte';
  import NewPassword from '../../components/NewPassword.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host } from '../../host.svelte.ts';
  import { goBack } from '../../route.svelte.ts';
  import { createTask } from '../../task.svelte.ts';

  const task = createTask();
  let current = $state('');
  let next = $state() as NewPassword;
  let changed = $state(false);

  async function change(): Promise<void> {
    await host.changePassword(current, next.read());
    current = '';
    changed = true;
  }
</script>

{#if changed}
  <Screen name="password-changed" title="Password changed" onback={goBack}>
    <p>Use the new one from now on. Keystore files that you exported earlier keep the old one.</p>
  </Screen>
{:else}
  <Screen
    name="change-password"
    title="Change password"
    onback={goBack}
    {task}
    onsubmit={change}
    submitLabel="Change password"
  >
    <Field label="Current password" type="password" bind:value={current} />
    <NewPassword bind:this={next} />
  </Screen>
{/if}
