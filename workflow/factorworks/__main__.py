"""`python -m factorworks`."""

import sys

from factorworks.cli.main import main

sys.exit(main())
