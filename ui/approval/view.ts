import type { Component } from 'svelte';
import type { Approval } from '../../extension/host/review.ts';

export interface ViewProps<Content> {
  approval: Approval<Content>;
  /** Sends the host a change. If the host refuses it, the frame shows why. */
  adjust(change: unknown): Promise<void>;
}

/** The middle of the approval screen, by the request's kind. */
export type Views = Readonly<Record<string, Component<ViewProps<never>>>>;
