import { anthropic as official } from '@actoviq/provider-anthropic';
import { anthropic as light } from '@actoviq/provider-anthropic/fetch';
import { describeModel } from '@actoviq/testing/conformance';
import { MODEL } from './support.ts';

for (const [transport, anthropic] of Object.entries({ official, light })) {
  for (const stream of [true, false]) {
    describeModel(`${transport} Anthropic${stream ? '' : ', not streamed,'}`, {
      model: ({ capabilities, ...given }) =>
        anthropic({ ...given, stream, models: { [MODEL]: { capabilities } } }).model(MODEL),
      skip: stream ? {} : { 'streams deltas that add up to the text': 'Streaming is off.' },
    });
  }
}
