"""The benchmark. docs/reference/performance.md has its method and figures."""
