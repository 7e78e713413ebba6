import { credentials, permissions } from '@actoviq/middleware-permissions';
import { describeMiddleware } from '@actoviq/testing/conformance';

describeMiddleware('permissions', { create: () => permissions({ rules: [{ decision: 'ask', tool: 'look' }] }) });
describeMiddleware('credentials', { create: () => credentials({ broker: () => undefined }) });
