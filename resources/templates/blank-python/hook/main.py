import json
import sys

# Raw sends one JSON request on stdin. Stdout is for the reply alone: debug on stderr.
request = json.load(sys.stdin.buffer)
# Only some calls of builtin/process have a command.
command = request["tool"]["arguments"].get("command", "")

# Put your own test here. Printing nothing lets the call continue.
if "--no-verify" in command:
    reason = "Do not skip Git's hooks. Fix what they report."
    print(json.dumps({"decision": "deny", "reason": reason}))
