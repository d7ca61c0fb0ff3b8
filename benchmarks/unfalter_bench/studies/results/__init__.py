"""The results page: measuring each model once, then laying the figures out."""
