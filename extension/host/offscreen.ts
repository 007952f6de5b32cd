/** The host as Chromium's offscreen document, which asks the service worker for everything but messaging. */
import browser from 'webextension-polyfill';
import type { ServiceAnswer, ServiceCall, ServiceCalls, WindowClosed } from '../platform.ts';
import { startHost } from './start.ts';

function remote<N extends keyof ServiceCalls>(name: N): ServiceCalls[N] {
  return (async (...args: unknown[]) => {
    const answer: ServiceAnswer = await browser.runtime.sendMessage({ name, args } satisfies ServiceCall);
    if ('error' in answer) throw new Error(answer.error);
    return answer.result;
  }) as ServiceCalls[N];
}

startHost({
  openWindow: remote('openWindow'),
  closeWindow: remote('closeWindow'),
  setBadge: remote('setBadge'),
  recallPages: remote('recallPages'),
  mirror: { read: remote('read'), write: remote('write') },
  onWindowClosed(listener) {
    browser.runtime.onMessage.addListener((message: unknown, sender: browser.Runtime.MessageSender) => {
      if (sender.url === browser.runtime.getURL('service-worker.js')) listener((message as WindowClosed).closedWindow);
      return undefined;
    });
  },
});
