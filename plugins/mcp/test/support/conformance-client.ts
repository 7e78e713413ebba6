import { defineAgent, isResult } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import { ClientCredentialsProvider, PrivateKeyJwtProvider } from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import { mcp } from '../../src/fetch.ts';

/** The scenarios name hosts that are not theirs. Nothing may go there. */
function localFetch(url, init?) {
  if (!/^(localhost|127\.0\.0\.1)$/.test(new URL(url).hostname))
    throw new Error(`${url} is not one of the suite's servers.`);
  return fetch(url, init);
}

/** A host whose user signs in at once. */
function signIn(registered) {
  const redirectUrl = 'http://localhost/callback';
  let client = registered;
  let tokens, verifier, code;
  const oauth = {
    redirectUrl,
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
    clientMetadata: { client_name: 'test', redirect_uris: [redirectUrl] },
    clientInformation: () => client,
    saveClientInformation: (given) => void (client = given),
    tokens: () => tokens,
    saveTokens: (given) => void (tokens = given),
    codeVerifier: () => verifier,
    saveCodeVerifier: (given) => void (verifier = given),
    async redirectToAuthorization(url) {
      const { headers } = await localFetch(url, { redirect: 'manual' });
      code = new URL(headers.get('location') ?? '').searchParams.get('code');
    },
  };
  return { oauth, authorizationCode: () => code };
}

function credentialsFor(scenario, { client_id, client_secret, private_key_pem, signing_algorithm }) {
  if (!scenario.startsWith('auth/')) return {};
  if (scenario === 'auth/client-credentials-jwt') {
    return {
      oauth: new PrivateKeyJwtProvider({
        clientId: client_id,
        privateKey: private_key_pem,
        algorithm: signing_algorithm,
      }),
    };
  }
  if (scenario === 'auth/client-credentials-basic') {
    return { oauth: new ClientCredentialsProvider({ clientId: client_id, clientSecret: client_secret }) };
  }
  return signIn(client_id && { client_id, client_secret });
}

/** Has an agent call the server's first tool, and accepts any form as it stands. */
export async function playClient(runtime, { url, scenario, context }) {
  const model = scriptedModel(({ items, tools: [first] = [] }) => {
    if (!first || items.some(isResult)) return 'Done.';
    return { calls: [{ name: first.name, input: first.name === 's__add_numbers' ? { a: 1, b: 2 } : {} }] };
  });
  const s = { url, fetch: localFetch, elicitation: true, ...credentialsFor(scenario, context) };
  const { runId, interruptions } = await runtime.run(
    defineAgent({ id: 'client', model, tools: [mcp({ servers: { s } })] }),
    'Go.',
  );
  if (interruptions.length > 0)
    await runtime.resume(runId, [{ id: interruptions[0].id, decision: 'answer', value: {} }]).result;
}
