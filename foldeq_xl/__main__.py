"""``python -m foldeq_xl``, for when the ``foldeq`` command is not on the PATH."""

import sys

from foldeq_xl.cli import main

sys.exit(main())
