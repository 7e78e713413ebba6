import type { Vendor } from '@actoviq/provider-kit';

export const OPENAI: Vendor = {
  baseURL: 'https://api.openai.com/v1',
  hosts: /^https:\/\/([\w-]+\.)?api\.openai\.com(\/|$)/,
  variables: 'OPENAI',
};
