#!/usr/bin/env bash
# Checks every source file, tests included. With --fix, rewrites them in the project's format instead.
set -euo pipefail

files() {
  git ls-files --cached --others --exclude-standard "$@" | while read -r path; do
    [[ ! -e $path ]] || echo "$path"
  done
}

if [[ ${1:-} == --fix ]]; then
  files '*.cpp' '*.hpp' | xargs clang-format -i
  files '*.ts' '*.js' '*.css' | xargs prettier --log-level warn --write
  files '*.py' | xargs ruff format --quiet --line-length 110
  exit
fi

files '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
files '*.ts' '*.js' '*.css' | xargs prettier --log-level warn --check
files '*.py' | xargs ruff format --quiet --line-length 110 --check
files '*.py' | xargs ruff check --quiet
files run .ci/run '*.sh' | xargs shellcheck --external-sources
tsc
eslint --max-warnings 0 .
files '*.cpp' | xargs python tools/tidy.py
echo "Lint passed."
