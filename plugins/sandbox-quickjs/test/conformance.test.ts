import { quickjs } from '@actoviq/sandbox-quickjs';
import { describeScriptSandbox } from '@actoviq/testing/conformance';

describeScriptSandbox('quickjs', { create: (limits) => quickjs({ ...limits, maxWorkers: 2 }) });
