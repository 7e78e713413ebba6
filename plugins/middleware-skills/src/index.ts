export { type AgentFilesOptions, loadAgents } from './agent-files.ts';
export { agentsMd, type AgentsMdOptions, type InstructionFile, loadAgentsMd } from './agents-md.ts';
export { describeProblem, type Problem } from './problems.ts';
export { type BundledFile, loadSkills, type Skill } from './skill-files.ts';
export { skills, type SkillsOptions } from './skills.ts';
