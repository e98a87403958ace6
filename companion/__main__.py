"""`python -m companion`, the same as `sequence-companion`."""

import sys

from companion.cli.main import main

sys.exit(main())
