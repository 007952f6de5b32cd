<!-- Asks for the password, then shows what `fetch` gives for it. -->
<script lang="ts" generics="Secret">
  import type { Snippet } from 'svelte';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import Screen from '../../components/Screen.svelte';
  import { goBack } from '../../route.svelte.ts';
  import { createTask } from '../../task.svelte.ts';

  interface Props {
    title: string;
    warning: string;
    fetch(password: string): Promise<Secret>;
    children: Snippet<[Secret]>;
  }
  const { title, warning, fetch, children }: Props = $props();
  const task = createTask();
  let password = $state('');
  let secret = $state.raw<Secret>();

  async function reveal(): Promise<void> {
    secret = await fetch(password);
    password = '';
  }
</script>

{#if secret === undefined}
  <Screen name="export" {title} onback={goBack} {task} onsubmit={reveal} submitLabel="Continue">
    <Notice level="notice">{warning}</Notice>
    <Field label="Password" type="password" bind:value={password} />
  </Screen>
{:else}
  <Screen name="exported" {title} onback={goBack}>
    <Notice level="notice">{warning}</Notice>
    {@render children(secret)}
    {#snippet footer()}<button type="button" onclick={goBack}>Done</button>{/snippet}
  </Screen>
{/if}
