import sys

# Where PYTHONDONTWRITEBYTECODE is set, pytest would compile Hypothesis anew for each test process.
sys.dont_write_bytecode = False
