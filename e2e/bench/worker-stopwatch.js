// Put before the Worker. It times each call to sign, and switches the do-nothing signer on and off.
const channel = new BroadcastChannel('stopwatch');
channel.onmessage = ({ data }) => {
  if (data.name === 'do nothing') self.doNothing = data.value;
};

let started;
addEventListener('message', () => (started = performance.now()));
const post = self.postMessage.bind(self);
self.postMessage = (message, ...rest) => {
  const value = performance.now() - started;
  post(message, ...rest);
  if (message.value?.signature) channel.postMessage({ name: 'worker', value });
};
