<script lang="ts">
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host, wallet } from '../../host.svelte.ts';
  import { currentRoute, goBack, goHome } from '../../route.svelte.ts';
  import { createTask } from '../../task.svelte.ts';
  import FamilyChoice from './FamilyChoice.svelte';
  import KeyFile from './KeyFile.svelte';

  const task = createTask();
  const { families } = wallet.state;
  let family = $state((families.find(({ id }) => id === currentRoute().key) ?? families[0]).id);
  let typed = $state('');
  let file: KeyFile;

  async function add(): Promise<void> {
    const text = typed || (await file.read());
    if (!text) throw new Error('Paste a private key, or choose its file.');
    await host.importKey(family, text);
    goHome();
  }
</script>

<Screen name="import-key" title="Import a private key" onback={goBack} {task} onsubmit={add} submitLabel="Import">
  <FamilyChoice bind:family />
  <Field label="Private key" type="password" bind:value={typed} />
  <KeyFile label="Or a key file" bind:this={file} />
  <Notice>Your recovery phrase does not restore an imported key. Keep your own copy of it.</Notice>
</Screen>
