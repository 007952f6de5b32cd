<script lang="ts">
  /** Key files are a few hundred bytes. */
  const MAX_BYTES = 65_536;

  const { label }: { label: string } = $props();
  const id = $props.id();
  let files = $state<FileList>();

  /** The chosen file's text, if one is chosen. */
  export async function read(): Promise<string | undefined> {
    const file = files?.[0];
    if (file && file.size > MAX_BYTES) throw new Error('That file is larger than 64 KiB, so it is no key file.');
    return file?.text();
  }
</script>

<div class="stack">
  <label for={id}>{label}</label>
  <input {id} type="file" bind:files />
</div>

<style>
  div {
    gap: 4px;
  }
  label {
    font-size: 13px;
    font-weight: 600;
  }
</style>
