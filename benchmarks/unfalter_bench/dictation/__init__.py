"""Scores as a dictation app's user would give them: by the line, and with harm apart."""
