"""Runs in the browser as each kernel starts, while the reader is still reading the top of the lesson."""

from IPython import get_ipython
from tqdm import tqdm
from traitlets.config import Config

import holoclust.exercises
import holoclust.labs  # noqa: F401

shell = get_ipython()
shell.Completer.use_jedi = False  # Jedi is left out, because it is large. Tab still completes.
shell.config.IPKernelApp = Config()  # This is how tqdm knows that it may draw its bar as a widget.
tqdm.monitor_interval = 0  # The monitor is a thread, which a browser cannot start.
