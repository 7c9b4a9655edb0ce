#!/usr/bin/env python3
"""Starts the PyTorch worker: layerbench-worker-pytorch pytorch [CACHE_FOLDER].

Any Python can read this file, so that one which is too old says so instead of stumbling over newer syntax.
"""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("The PyTorch worker needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".")

folder = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [os.path.join(folder, os.pardir, "share", "layerbench")] + [each for each in sys.path if each != folder]

if __name__ == "__main__":
    from layerbench_pytorch.backend import main

    main(sys.argv[1:])
