import { boundaryFaults } from './boundaries.ts';
import { WORKSPACE } from './workspace.ts';

const faults = boundaryFaults(process.argv[2] ?? WORKSPACE);
console.log(faults.length > 0 ? faults.join('\n') : 'Every import keeps to its boundaries.');
process.exitCode = faults.length > 0 ? 1 : 0;
