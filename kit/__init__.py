"""Opinion Kit."""
