// The conformance suite starts a client for each scenario. This one has the test's own process play it, which is quicker.
const [relay = '', url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env;
await fetch(relay, { method: 'POST', body: JSON.stringify({ url, scenario, context: JSON.parse(context) }) });
