import type { Views } from '../view.ts';

export const views: Views = {};
