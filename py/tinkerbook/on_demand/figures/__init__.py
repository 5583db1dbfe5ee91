"""Histograms, matrices, images and diagrams."""
