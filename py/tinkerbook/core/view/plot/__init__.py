"""What a plot is made of, apart from its marks: axes, labels, and helpers that write SVG."""
