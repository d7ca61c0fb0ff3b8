"""Formats that are lines of text with times: SRT, WebVTT, and Whisper's TSV and console."""
