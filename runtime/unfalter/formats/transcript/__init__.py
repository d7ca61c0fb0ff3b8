"""The one model of a transcript, which every format reads into and writes back from."""
