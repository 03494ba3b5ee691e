export type SkillUse = object;
export type SkillPort = object;
