packages:
  - packages/*
  - plugins/*
  - apps/*
  - tools/*

nodeVersion: 24.24.0

allowBuilds:
  node: true
  esbuild: false
  nx: false
  better-sqlite3: false
  protobufjs: false

catalog:
  better-sqlite3: ^13.2.0
  eventsource-parser: ^4.1.5
  fast-check: ^4.0.0
  openai: ^7.83.0
  zod: ^4.7.2

minimumReleaseAgeExclude:
  - zod@4.7.2
