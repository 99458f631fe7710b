import sys

from plyground.gui.main import main

sys.exit(main())
