import { ethereumSections } from './ethereum.ts';

ethereumSections();
