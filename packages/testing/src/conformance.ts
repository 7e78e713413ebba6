export { describeMiddleware, type MiddlewareSubject } from './conformance/middleware.ts';
export * from './conformance/model.ts';
export { describeSandbox, type SandboxSubject } from './conformance/sandbox.ts';
export * from './conformance/script-sandbox.ts';
export { describeSink, type SinkSubject } from './conformance/sink.ts';
export * from './conformance/store.ts';
export { describeTool, type ToolSubject } from './conformance/tool.ts';
export { describeWorkspace, type WorkspaceSubject } from './conformance/workspace.ts';
