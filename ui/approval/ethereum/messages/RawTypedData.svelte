<script lang="ts">
  import { stringify } from 'viem';
  import type { TypedData } from '../../../../worker/payloads.ts';
  import RawData from '../../../components/RawData.svelte';
  import LongText from '../../../components/LongText.svelte';

  const { typedData }: { typedData: TypedData } = $props();
</script>

<RawData><LongText text={stringify(typedData, null, 1)} name="the raw data" mono /></RawData>
