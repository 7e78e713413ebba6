import { google } from '@actoviq/provider-google';
import { describeModel } from '@actoviq/testing/conformance';
import { MODEL } from './support.ts';

for (const stream of [true, false]) {
  describeModel(`Gemini${stream ? '' : ', not streamed,'}`, {
    model: ({ capabilities, ...given }) =>
      google({ ...given, stream, models: { [MODEL]: { capabilities } } }).model(MODEL),
    skip: stream ? {} : { 'streams deltas that add up to the text': 'Streaming is off.' },
  });
}
