"""Turn what was read and computed into HTML."""
