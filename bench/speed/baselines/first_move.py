"""The smallest bot."""

import json
import sys

for line in sys.stdin.buffer:
    sys.stdout.write(json.loads(line)["moves"][0] + "\n")
    sys.stdout.flush()
