"""What recognisers send while they listen, as calls on a stream."""

from unfalter.formats.messages.reading import MessageFormat, read_messages
from unfalter.formats.messages.segments import Message

__all__ = ["Message", "MessageFormat", "read_messages"]
