import type { BrowserContext } from '@playwright/test';

interface Message {
  readonly id?: number;
  readonly method?: string;
  readonly params: { readonly sessionId: string; readonly message: string };
  readonly result: { readonly usedSize: number; readonly embedderHeapUsedSize: number };
}

/** A DevTools session that is tunnelled through another. */
interface Session {
  send(method: string, params?: object): void;
  listen(listener: (message: Message) => void): void;
}

function tunnel(parent: Session, sessionId: string): Session {
  return {
    send: (method, params) =>
      parent.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method, params }) }),
    listen: (listener) =>
      parent.listen(({ method, params }) => {
        if (method === 'Target.receivedMessageFromTarget' && params.sessionId === sessionId)
          listener(JSON.parse(params.message));
      }),
  };
}

function next(session: Session, matches: (message: Message) => boolean): Promise<Message> {
  return new Promise((resolve) => session.listen((message) => matches(message) && resolve(message)));
}

async function heapOf(session: Session): Promise<number> {
  const call = (method: string): Promise<Message> => {
    session.send(method);
    return next(session, ({ id }) => id !== undefined);
  };
  await call('HeapProfiler.collectGarbage');
  await call('HeapProfiler.collectGarbage');
  const { result } = await call('Runtime.getHeapUsage');
  return result.usedSize + result.embedderHeapUsedSize;
}

/** Chromium only. The bytes in use after garbage collection by the document at `url`, and by its Worker if asked. */
export async function heapsAt(context: BrowserContext, url: string, withWorker = false): Promise<number[]> {
  const root = await context.newCDPSession(context.pages()[0]);
  const { targetInfos } = await root.send('Target.getTargets');
  const [{ targetId }] = targetInfos.filter((target) => target.url === url);
  const { sessionId } = await root.send('Target.attachToTarget', { targetId, flatten: false });
  const method = 'Target.receivedMessageFromTarget';
  const document = tunnel(
    {
      send: (name, params) => void root.send(name as never, params as never),
      listen: (listener) => root.on(method, (params) => listener({ method, params } as Message)),
    },
    sessionId,
  );
  const sizes = [await heapOf(document)];
  if (withWorker) {
    document.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false });
    const { params } = await next(document, (message) => message.method === 'Target.attachedToTarget');
    const worker = tunnel(document, params.sessionId);
    sizes.push(await heapOf(worker));
  }
  await root.detach();
  return sizes;
}
