import { BROWSERS } from '../../extension/build/manifest.ts';
import { ensureBrowser } from '../driver/executables.ts';

export default function installBrowsers(): void {
  BROWSERS.forEach(ensureBrowser);
}
