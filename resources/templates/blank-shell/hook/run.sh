#!/bin/sh
set -eu

# Raw sends one JSON request on stdin. Stdout is for the reply alone: debug on stderr.
request=$(cat)
# This searches the whole request, and so needs nothing installed. With jq, read one field:
#   command=$(printf '%s' "$request" | jq -r '.tool.arguments.command // ""')

# Put your own test here. Printing nothing lets the call continue.
case $request in
  *--no-verify*)
    echo '{"decision":"deny","reason":"Do not skip the Git hooks. Fix what they report."}'
    ;;
esac
