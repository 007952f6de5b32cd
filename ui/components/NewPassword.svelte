<script lang="ts">
  import { MIN_PASSWORD_LENGTH } from '../../worker/constants.ts';
  import Field from './Field.svelte';

  let password = $state('');
  let repeated = $state('');

  /** The password, or an error if it was not typed the same twice. */
  export function read(): string {
    if (password !== repeated) throw new Error('The two passwords differ.');
    return password;
  }
</script>

<Field
  label="New password"
  type="password"
  bind:value={password}
  hint="At least {MIN_PASSWORD_LENGTH} characters. It unlocks Hedgerow on this device only."
/>
<Field label="Confirm password" type="password" bind:value={repeated} />
