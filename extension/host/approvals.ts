import { ErrorCode, ProviderError } from '../errors.ts';
import type { Approval, Decision, Review, Subject } from './review.ts';

/** The lane of every site's requests, which the approval window shows. Each wallet page has a lane of its own. */
export const SITES_LANE = 'sites';

export const MAX_APPROVALS_PER_ORIGIN = 64;

/** Who is asking: a page, or one of the wallet's own screens. */
export interface Requester {
  readonly origin: string | null;
  readonly lane: string;
  /** Aborts when the requester is gone. */
  readonly signal: AbortSignal;
  /** Gives the answer that the requester should take if the host is lost before it gives another. */
  fallBackTo(result: unknown): void;
}

/** A request's hold on its own screen. */
export interface Sheet<Content> {
  readonly review: Review<Content>;
  /** Ignored once the user has approved, so that what was seen is what is carried out. */
  update(change: Partial<Review<Content>>): void;
  /** Aborts when the request leaves the queue. */
  readonly signal: AbortSignal;
}

export interface Question<Content, Result> extends Subject {
  readonly review: Review<Content>;
  /** Waits only for the wallet to be unlocked, and is then carried out unasked. Never for a request that signs. */
  readonly passes?: true;
  /** Starts the request's checks. Called once, when it first comes up on an unlocked wallet. */
  check?(sheet: Sheet<Content>): Promise<void>;
  /** Takes a change that the user made on the screen. What it throws is shown there. */
  adjust?(sheet: Sheet<Content>, change: never): Promise<void> | void;
  /**
   * Carries out the approved request. A ProviderError ends it and goes to the requester.
   * Any other error is shown to the user, who may try again.
   */
  carryOut(content: Content, hedged: boolean): Promise<Result>;
}

/** A request that was approved and then failed, kept until the user has seen why. */
export interface Failure {
  readonly origin: string;
  readonly message: string;
}

export interface Approvals {
  ask<Content, Result>(requester: Requester, question: Question<Content, Result>): Promise<Result>;
  current(lane: string): Approval | null;
  count(lane: string): number;
  readonly failure: Failure | null;
  dismissFailure(): void;
  /** Runs the checks of the requests that are up. Call it whenever an unlocked wallet changes. */
  checkCurrent(): void;
  adjust(id: string, change: unknown): Promise<void>;
  approve(id: string, decision: Decision): Promise<void>;
  /** Rejects the matching requests, except those already being carried out. */
  reject(matches: (approval: Approval) => boolean, error?: ProviderError): void;
}

interface Entry {
  approval: Approval;
  checked: boolean;
  readonly requester: Requester;
  readonly question: Question<unknown, unknown>;
  readonly sheet: Sheet<unknown>;
  /** Leaves the queue, answering the requester. */
  end(outcome: { result: unknown } | { error: ProviderError }): void;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}

const rejection = (): ProviderError => new ProviderError(ErrorCode.rejected, 'The user rejected the request.');

export function createApprovals(changed: () => void): Approvals {
  /** The first entry of a lane is the one on screen. */
  let queue: Entry[] = [];
  let failure: Failure | null = null;

  const inLane = (lane: string): Entry[] => queue.filter((entry) => entry.requester.lane === lane);
  const isCurrent = (entry: Entry): boolean => inLane(entry.requester.lane)[0] === entry;

  function remove(entry: Entry): void {
    const wasCurrent = isCurrent(entry);
    queue = queue.filter((other) => other !== entry);
    if (wasCurrent && entry.requester.lane === SITES_LANE) {
      // The site that has had its turn goes to the back, so that it cannot starve another.
      const hadTurn = (other: Entry): boolean => other.approval.origin === entry.approval.origin;
      queue = [...queue.filter((other) => !hadTurn(other)), ...queue.filter(hadTurn)];
    }
    changed();
  }

  function amend(entry: Entry, change: Partial<Approval>): void {
    entry.approval = deepFreeze({ ...entry.approval, ...change });
    changed();
  }

  function onScreen(id: string): Entry {
    const entry = queue.find(({ approval }) => approval.id === id);
    if (!entry || !isCurrent(entry) || entry.approval.working) throw new Error('This request is no longer waiting.');
    return entry;
  }

  function ask<Content, Result>(requester: Requester, question: Question<Content, Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { origin, signal } = requester;
      signal.throwIfAborted();
      if (queue.filter(({ approval }) => approval.origin === origin).length >= MAX_APPROVALS_PER_ORIGIN) {
        const message = `This site already has ${MAX_APPROVALS_PER_ORIGIN} requests waiting for the user.`;
        throw new ProviderError(ErrorCode.limitExceeded, message);
      }
      const { family, kind, account, network, review } = question;
      const id = crypto.randomUUID();
      const left = new AbortController();
      const entry: Entry = {
        approval: deepFreeze({ ...review, family, kind, account, network, id, origin, revision: 0, working: false }),
        checked: false,
        requester,
        question,
        sheet: {
          get review() {
            return entry.approval;
          },
          update(change) {
            if (entry.approval.working || left.signal.aborted) return;
            amend(entry, { ...change, revision: entry.approval.revision + 1 });
          },
          signal: left.signal,
        },
        end(outcome) {
          left.abort();
          remove(entry);
          if ('error' in outcome) reject(outcome.error);
          else resolve(outcome.result as Result);
        },
      };
      const abandon = (): void => (entry.approval.working ? undefined : entry.end({ error: rejection() }));
      signal.addEventListener('abort', abandon, { signal: left.signal });
      queue.push(entry);
      changed();
    });
  }

  async function approve(id: string, { revision, acknowledged, hedged }: Decision): Promise<void> {
    const entry = onScreen(id);
    const { approval, question, requester } = entry;
    if (revision !== approval.revision) throw new Error('The request changed. Read it again before you approve.');
    if (approval.blocked) throw new Error(approval.blocked);
    if (approval.warnings?.some((warning) => warning.level === 'danger' && !acknowledged.includes(warning.id))) {
      throw new Error('Acknowledge every warning first.');
    }
    failure = null;
    amend(entry, { working: true });
    try {
      entry.end({ result: await question.carryOut(approval.content, hedged) });
    } catch (error) {
      if (error instanceof ProviderError) {
        if (approval.origin !== null) failure = { origin: approval.origin, message: error.message };
        return entry.end({ error });
      }
      if (requester.signal.aborted) return entry.end({ error: rejection() });
      // Checks that ended meanwhile were ignored, so they run again.
      entry.checked &&= !approval.checking;
      amend(entry, { working: false });
      throw error;
    }
  }

  return {
    ask,
    approve,
    current: (lane) => inLane(lane)[0]?.approval ?? null,
    count: (lane) => inLane(lane).length,
    get failure() {
      return failure;
    },
    dismissFailure() {
      failure = null;
      changed();
    },
    checkCurrent() {
      for (const entry of queue.filter((other) => !other.checked && isCurrent(other))) {
        entry.checked = true;
        const { id, revision } = entry.approval;
        if (entry.question.passes) void approve(id, { revision, acknowledged: [], hedged: true });
        entry.question.check?.(entry.sheet).catch((error: Error) => {
          entry.sheet.update({ checking: false, blocked: `This request could not be checked. ${error.message}` });
        });
      }
    },
    async adjust(id, change) {
      const { question, sheet } = onScreen(id);
      await question.adjust?.(sheet, change as never);
    },
    reject(matches, error = rejection()) {
      for (const entry of queue.filter(({ approval }) => !approval.working && matches(approval))) entry.end({ error });
    },
  };
}
