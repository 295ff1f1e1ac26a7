"""A program: an SVG on its input, resvg's options as its argument, and a PNG on its output.

It imports nothing of the service's, so that it starts at once.
"""

import json
import sys

from resvg_py import svg_to_bytes

if __name__ == "__main__":
    sys.stdout.buffer.write(svg_to_bytes(sys.stdin.buffer.read().decode(), **json.loads(sys.argv[1])))
