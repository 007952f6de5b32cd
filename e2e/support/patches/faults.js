// Put before the Worker and the host. `setFault` in ../faults.ts switches these on and off.
const place = 'document' in globalThis ? 'host' : 'worker';
const channel = new BroadcastChannel('faults');
channel.onmessage = ({ data }) => {
  if (data.place !== place) return;
  globalThis.fault = data.fault;
  channel.postMessage('set');
  if (data.fault === 'die') globalThis.close();
};

function freeze() {
  channel.postMessage('frozen');
  for (;;);
}

const { put, get } = IDBObjectStore.prototype;
let hasWritten = false;
IDBObjectStore.prototype.put = function (...args) {
  if (globalThis.fault === 'full') throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
  const request = put.apply(this, args);
  if (globalThis.fault === 'freeze in a write') freeze();
  hasWritten = globalThis.fault === 'freeze after a write';
  return request;
};
IDBObjectStore.prototype.get = function (...args) {
  if (hasWritten) freeze();
  return get.apply(this, args);
};

const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) => (globalThis.fault === 'zeros' ? array.fill(0) : getRandomValues(array));
