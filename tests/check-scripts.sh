#!/bin/sh
# Lints, type-checks and tests the browser scripts. That needs Node.js; the site does not.
set -e
if ! command -v npx >/dev/null; then
  echo "Skipped the JavaScript checks. To get them, install Node.js 20 or later with npm."
  [ -z "$CI" ]
  exit
fi
npx biome ci --colors=off --error-on-warnings
npx eslint frontend/static
npx tsc
node --test --test-reporter=dot tests/frontend/scripts/*.test.js
