"""Measurements that the docs publish, each behind a make target."""
