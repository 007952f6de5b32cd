import type { Views } from '../../view.ts';
import WatchAssetView from './WatchAssetView.svelte';

export const views: Views = { 'watch-asset': WatchAssetView };
