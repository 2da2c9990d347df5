import json
import sys

# Raw sends one JSON request on stdin. Stdout is for the reply alone: debug on stderr.
request = json.load(sys.stdin.buffer)
print(request["event"], file=sys.stderr)

# To block the call, reply {"decision": "deny", "reason": "Why, in words for the model"}.
# Only gates and Stop may send a decision; any event may send a message.
reply = {}
print(json.dumps(reply))
