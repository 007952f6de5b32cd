import { ethereumSections } from './ethereum.ts';
import { solanaSection } from './solana.ts';
import { suiSection } from './sui.ts';

ethereumSections();
solanaSection();
suiSection();
