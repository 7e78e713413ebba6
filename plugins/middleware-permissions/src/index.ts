export { type Credentials, credentials, type CredentialsOptions, type CredentialTool } from './credentials.ts';
export { alwaysAllow, type AlwaysAllowOptions, forgetGrant, type Grant, type Grantee, listGrants } from './grants.ts';
export type { Approvers, Layer, Mode, Pattern, PermissionsOptions, Risk, Rule, Selector } from './options.ts';
export { permissions } from './permissions.ts';
