"""Examples that no corpus holds: slips written into fluent text, and fluent look-alikes."""
