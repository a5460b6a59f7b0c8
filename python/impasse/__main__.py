"""The `impasse` command."""

import signal
import sys

from impasse import _native


def main() -> int:
    # Python's own handler would not be heard until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # This file is named by its path, since `-m impasse` would look in the current folder first.
    return _native.command([sys.executable, __file__], ["impasse", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
