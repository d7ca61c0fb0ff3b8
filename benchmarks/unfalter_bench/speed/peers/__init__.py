"""What unfalter is timed against. Each is built here, so none needs a file or TensorFlow."""
