<!-- Says which nonce the signature will use, and lets the user change it for this request. -->
<script lang="ts">
  let { policy, hedged = $bindable() }: { policy: boolean; hedged: boolean } = $props();
</script>

<details>
  <summary>Signature: {hedged ? 'hedged, different every time' : 'deterministic, the same every time'}</summary>
  <div class="stack small">
    <p class="muted">
      {policy
        ? 'Fresh randomness is mixed in, which guards your key should this computer miscalculate. Without it you lose that guard.'
        : 'Some sites derive your keys from a signature like this one. A hedged one would differ each time, and could lock you out of funds there.'}
    </p>
    <label class="check"><input type="checkbox" bind:checked={hedged} /> Hedge this signature</label>
  </div>
</details>
