"""The requests that Python is sent and the replies that it gives, with a file for each subject.

These are the only definitions: tools/generate_messages.py writes the page's types from them.
Code that runs in the browser imports the files here only under `if TYPE_CHECKING:`, so that a
student never downloads them or waits for their classes to be made.
"""

from typing import Any

Json = dict[str, Any]
"""An object whose keys are an author's names, such as a lab's state."""
