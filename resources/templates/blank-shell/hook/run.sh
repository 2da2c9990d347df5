#!/bin/sh
set -eu

# Raw sends one JSON request on stdin. Stdout is for the reply alone: debug on stderr.
request=$(cat)
echo "read ${#request} characters" >&2

# To block the call, print a reply and exit 0:
#   echo '{"decision":"deny","reason":"Why, in words for the model"}'
# Printing nothing lets it continue.
exit 0
