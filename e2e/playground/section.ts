import type { Family } from '../../worker/payloads.ts';

/** The addresses of the local nodes, which the page is served with. */
export const nodes: Readonly<Record<Family, string>> = JSON.parse(document.getElementById('nodes')?.textContent ?? '');

/** Each action is a button with its name. The text that it resolves to, or its error, is shown below. */
export function section(title: string, actions: Record<string, () => Promise<string>>): void {
  const output = document.createElement('output');
  const show = (state: 'waiting' | 'done' | 'failed', text: string): void => {
    output.dataset.state = state;
    output.textContent = text;
  };
  const buttons = Object.entries(actions).map(([name, action]) => {
    const button = Object.assign(document.createElement('button'), { textContent: name });
    button.addEventListener('click', () => {
      show('waiting', 'Waiting for the wallet…');
      action().then(
        (text) => show('done', text),
        (error: Error & { shortMessage?: string }) => show('failed', error.shortMessage ?? error.message),
      );
    });
    return button;
  });
  const box = Object.assign(document.createElement('section'), { ariaLabel: title });
  box.append(Object.assign(document.createElement('h2'), { textContent: title }), ...buttons, output);
  document.querySelector('main')?.append(box);
}
