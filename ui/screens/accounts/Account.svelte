<script lang="ts">
  import type { Account } from '../../../worker/api.ts';
  import Address from '../../components/Address.svelte';
  import Card from '../../components/Card.svelte';
  import Field from '../../components/Field.svelte';
  import MenuItem from '../../components/MenuItem.svelte';
  import Row from '../../components/Row.svelte';
  import Screen from '../../components/Screen.svelte';
  import { host } from '../../host.svelte.ts';
  import { go, goBack } from '../../route.svelte.ts';
  import { accountById, familyInfo, keyring } from '../../selection.ts';
  import { createTask } from '../../task.svelte.ts';

  const { key }: { key: string } = $props();
  const task = createTask();
  const { name: savedName, address, derivation, family } = $derived(accountById(key) as Account);
  const phrase = $derived(keyring().phrases.find(({ id }) => id === derivation?.phraseId));
  let name = $derived(savedName);

  const rename = (): Promise<void> => host.renameAccount(key, name).then(goBack);
</script>

<Screen name="account" title="Account" onback={goBack} {task} onsubmit={rename} submitLabel="Save name">
  <Field label="Name" bind:value={name} />
  <Card>
    <Address {address} copy />
    <Row label="Key">{phrase?.name ?? 'Imported; no phrase restores it'}</Row>
    {#if derivation}<Row label="Path"><span class="mono">{derivation.path}</span></Row>{/if}
  </Card>
  <div class="stack">
    <MenuItem label="Show private key" onclick={() => go('export-key', key)} />
    {#if familyInfo(family).features.includes('keystore')}<MenuItem
        label="Export a keystore file"
        onclick={() => go('export-keystore', key)}
      />{/if}
    {#if phrase}<MenuItem label="Show recovery phrase" onclick={() => go('export-phrase', phrase.id)} />{/if}
  </div>
</Screen>
