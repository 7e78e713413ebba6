export { citations, citationsOf, type Source } from './citations.ts';
export { type FetchedPage, type FetchOptions, fetchPage, webFetch } from './fetch.ts';
export { type GuardOptions, isPublicAddress } from './guard.ts';
export { type SearchEngine, type SearchOptions, type SearchResult, webSearch } from './search.ts';
