// Put before the relay: a content script that the page has taken over. It tries each message on every route it has.
addEventListener('attack', async ({ detail }) => {
  const messages = JSON.parse(detail);
  const heard = [];
  const attempt = async (action) =>
    heard.push(
      await Promise.resolve()
        .then(action)
        .catch(() => 'refused'),
    );
  const port = chrome.runtime.connect();
  port.onMessage.addListener((message) => heard.push(message));
  const [lobby, channel] = [new BroadcastChannel('hedgerow-screens'), new BroadcastChannel('attack')];
  channel.onmessage = ({ data }) => heard.push(data);
  lobby.postMessage({ channel: 'attack', isApprovalWindow: true });
  for (const message of messages) {
    port.postMessage(message);
    port.postMessage(JSON.stringify(message));
    channel.postMessage(message);
    await attempt(() => chrome.runtime.sendMessage(message));
  }
  await attempt(() => chrome.storage.local.get(null));
  await attempt(() => indexedDB.databases());
  // A Port keeps its order, so this answer comes after any other.
  port.onMessage.addListener(({ id }) => id === 'last' && (document.title = JSON.stringify(heard)));
  port.postMessage(JSON.stringify({ id: 'last', family: 'ethereum', method: 'eth_accounts' }));
});
