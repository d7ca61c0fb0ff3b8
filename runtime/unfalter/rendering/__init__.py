"""From the words that are kept to the text that is shown."""
