"""The values that functions take and return: copying, comparing and writing them out."""
