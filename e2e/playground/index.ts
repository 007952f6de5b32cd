import { ethereumSections } from './ethereum.ts';
import { solanaSection } from './solana.ts';

ethereumSections();
solanaSection();
