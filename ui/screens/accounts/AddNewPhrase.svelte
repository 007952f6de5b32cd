<script lang="ts">
  import { host } from '../../host.svelte.ts';
  import { goHome } from '../../route.svelte.ts';
  import NewPhrase from '../onboarding/NewPhrase.svelte';
</script>

<NewPhrase onconfirmed={(phrase) => host.addPhrase({ phrase, passphrase: '' }).then(() => goHome())} />
