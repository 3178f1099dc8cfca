packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - msgpackr-extract
